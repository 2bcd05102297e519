// Saves a file that the server has sent: a line of JSON, then the bytes. It may come twice.

export default function ({ data }) {
  const end = data.indexOf(10);
  const { id, name, type } = JSON.parse(new TextDecoder().decode(data.subarray(0, end)));
  const saved = (window.dunlabDownloads ??= new Map());
  if (saved.has(id)) return;
  // The browser may still be reading the last file, so only those before it are let go.
  [...saved.values()].slice(0, -1).forEach(URL.revokeObjectURL);
  saved.set(id, URL.createObjectURL(new Blob([data.subarray(end + 1)], { type })));
  Object.assign(document.createElement("a"), { href: saved.get(id), download: name }).click();
}

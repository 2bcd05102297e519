// The table under the map.

const ROW = `<th scope="row"></th><td class="value"></td><td class="spread">
  <svg viewBox="0 0 1 1" preserveAspectRatio="none" aria-hidden="true">
  <path class="bars"/><path class="mark"/></svg></td><td class="usual"><small></small><span></span></td>`;

function fill(row, { label, meaning, value, spread }, isBehind) {
  const part = (name) => row.querySelector(name);
  part("th").textContent = label;
  part(".value").textContent = value;
  row.title = spread ? `${meaning}\n${spread.rank}` : meaning;
  row.classList.toggle("unusual", Boolean(spread?.side));
  part(".mark").setAttribute("d", spread?.bars.length ? `M${spread.mark} 0v1.1` : "");
  if (isBehind) return;
  const [, word, range] = (spread?.usual ?? "").match(/^(usually )?(.*)/);
  part(".usual small").textContent = word ?? "";
  part(".usual span").textContent = range;
  const bars = spread?.bars ?? [];
  const steps = bars.map((height) => `V${1 - height}h${1 / bars.length}`);
  part(".bars").setAttribute("d", `M0 1${steps.join("")}V1z`);
}

export default function ({ data, parentElement }) {
  const { rows, verdict, isPending } = JSON.parse(new TextDecoder().decode(data));
  const table =
    parentElement.querySelector("table") ??
    parentElement.appendChild(document.createElement("table"));
  const names = `${rows.map(({ name }) => name)}`;
  if (table.dataset.names !== names) {
    table.dataset.names = names;
    table.innerHTML = `<caption><b>Is this seed typical?</b> <span></span></caption>
      <tbody>${`<tr>${ROW}</tr>`.repeat(rows.length)}</tbody>`;
  }
  table.className = isPending ? "headline behind" : "headline";
  rows.forEach((row, at) => fill(table.rows[at], row, isPending));
  table.caption.style.display = verdict ? "" : "none";
  table.caption.lastChild.textContent = verdict;
}

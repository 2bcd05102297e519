// The preview's worker, with one job at a time. Jobs that were overtaken are never started.

const LONGEST_STALE_JOB = 400; // milliseconds; then it is quicker to start a new worker

export class Jobs {
  supplies = new Map(); // from the server, by name
  wanted = null; // as JSON, like `running`
  running = null;

  constructor(onPictures) {
    this.onPictures = onPictures;
  }

  // The worker is given what it needs ahead of the first job, and loads it meanwhile.
  prepare(names) {
    if (!this.worker) {
      this.address ??= URL.createObjectURL(new Blob([this.supplies.get("worker")], { type: "text/javascript" }));
      this.worker = new Worker(this.address, { type: "module" });
      this.worker.onmessage = ({ data }) => this.finish(data);
      this.given = new Set(["worker"]);
    }
    this.names = names;
    const fresh = names.filter((name) => !this.given.has(name));
    fresh.forEach((name) => this.given.add(name));
    this.worker.postMessage({ supplies: Object.fromEntries(fresh.map((name) => [name, this.supplies.get(name)])) });
  }

  /** `null` wants nothing. */
  want(job) {
    this.wanted = job;
    if (this.running) this.deadline ??= setTimeout(() => this.dropIfStale(), LONGEST_STALE_JOB);
    else if (job) this.worker.postMessage(JSON.parse((this.running = job)));
  }

  finish(pictures) {
    const isStale = this.running !== this.wanted;
    clearTimeout(this.deadline);
    this.running = this.deadline = null;
    if (!isStale) return this.onPictures(pictures);
    for (const picture of pictures) picture?.bitmap.close();
    this.want(this.wanted);
  }

  dropIfStale() {
    this.deadline = null;
    if (this.running === this.wanted) return;
    this.worker.onmessage = null;
    this.worker.terminate();
    this.worker = null;
    this.prepare(this.names);
    this.finish([]);
  }
}

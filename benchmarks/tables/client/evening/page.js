// An open page: its socket, and all that its scripts ask the server for by themselves.

const { randomUUID } = require("node:crypto");
const { typeOf } = require("../player");
const { Wire } = require("../wire");

const PING_MS = 5000;
const [FEW, STAGGER_MS_EACH] = [30, 12];
const KEEPSAKE_PAUSE_MS = 3000;
const FETCHED_AHEAD_AT_ONCE = 3;
// Other refusals are part of play: a late bet, a full table.
const NOT_SERVED = ["unavailable", "rate_limited"];

class Page {
  /** @type {(message: any) => void} hears the socket's messages, but for totals */
  follow = () => {};
  /** Called when the page would send its guest on. */
  onShutOut = () => {};
  round = null;
  /** @type {Wire | null} */
  #wire = null;
  #timers = new Set();
  #sent = new Map();
  /** @type {{stage?: string, own?: string, everyones?: string, results?: string}} */
  #news = {};
  /** @type {NodeJS.Timeout | undefined} */
  #ownTimer;
  #isRefetching = false;

  /**
   * @param {import("./browser").Browser} browser
   * @param {{path: string, text: string}} loaded
   */
  constructor(browser, { path, text }) {
    this.browser = browser;
    this.notebook = browser.notebook;
    this.path = path;
    this.html = text;
    this.table = this.#find(/data-slug="([^"]+)"/);
    this.isKeepsake = text.includes("keepsake.js");
  }

  get stage() {
    return this.#news.stage;
  }

  open() {
    this.#connect();
    if (!this.table) this.#askOwnIn(Number(this.#find(/data-again-in="([^"]*)"/)) * 1000);
    if (!this.browser.hasNotedRaffle) this.#noteRaffle();
    const ahead = JSON.parse(this.#find(/id="table-files"[^>]*>([^<]+)/) ?? "[]");
    for (let lane = 0; lane < FETCHED_AHEAD_AT_ONCE; lane += 1) this.#fetchAhead(ahead);
  }

  /** A phone that is locked drops its socket too. */
  close() {
    for (const timer of this.#timers) clearTimeout(timer);
    this.#timers.clear();
    this.#sent.clear();
    this.#wire?.drop();
    this.#wire = null;
  }

  wake() {
    this.#connect();
    this.#askOwnIn(0);
  }

  /** @type {(ms: number, action: () => void) => NodeJS.Timeout} */
  later(ms, action) {
    const timer = setTimeout(() => this.#timers.delete(timer) && action(), ms);
    this.#timers.add(timer);
    return timer;
  }

  /** @type {(type: string, fields?: object) => void} */
  command(type, fields = {}) {
    const id = randomUUID();
    this.#sent.set(id, performance.now());
    this.#wire?.send(JSON.stringify({ type, id, round: this.round, ...fields }));
  }

  /** @param {RegExp} pattern */
  #find(pattern) {
    return this.html.match(pattern)?.[1];
  }

  get #socketPath() {
    const night = this.#find(/class="[^"]*results" data-night="([^"]+)"/);
    if (this.table) return `/ws/tables/${this.table}/?page`;
    if (night) return `/ws/nights/${night}/?${this.isKeepsake ? "" : "part=1&"}page`;
    if (this.html.includes("data-floor")) return "/ws/lobby/?page";
    return this.html.includes("nights/standings.js") ? "/ws/standings/?page" : "/ws/bulletin/?page";
  }

  #connect() {
    const { port, cookie, language } = this.browser;
    const [where, start] = [{ port, path: this.#socketPath, cookie, language }, performance.now()];
    const wire = new Wire(
      where,
      (/** @type {Buffer} */ data) => this.#hear(typeOf(data), data, start),
      // A handshake is refused to one who has been shown out since the page was drawn.
      (/** @type {string} */ cause) =>
        cause.includes("403") ? this.#leave() : this.notebook.refuse(`socket: ${cause}`),
    );
    this.#wire = wire;
    this.#every(PING_MS, () => wire.send('{"type":"ping"}'));
  }

  /** @type {(ms: number, action: () => void) => void} */
  #every(ms, action) {
    this.later(ms, () => {
      this.#every(ms, action);
      action();
    });
  }

  /** @type {(type: string, data: Buffer, connectedAt: number) => void} */
  #hear(type, data, connectedAt) {
    if (["totals", "floor", "pong", "standings"].includes(type)) return;
    const message = JSON.parse(String(data));
    if (type === "snapshot") this.notebook.time("snapshot", connectedAt);
    if (type === "snapshot" || type === "opened") this.round = message.round;
    if (type === "ack" || type === "refused") this.#noteAnswer(message);
    if (type === "bulletin") this.#readBulletin(message);
    if (type === "results" && this.isKeepsake) this.#refetchIfNews(message);
    if (type === "dismissed") this.#leave();
    else this.follow(message);
  }

  /** @param {{id: string, error?: string}} answer */
  #noteAnswer({ id, error }) {
    if (error && NOT_SERVED.includes(error)) this.notebook.refuse(`command: ${error}`);
    if (this.#sent.has(id)) this.notebook.time(error ? "no" : "bet", this.#sent.get(id));
    this.#sent.delete(id);
  }

  /** @param {{stage: string, guest?: Record<string, any>}} bulletin */
  #readBulletin({ stage, guest }) {
    const own = JSON.stringify([guest?.given, guest?.run_out, guest?.wins]);
    const showsPlace = stage === "over" && this.html.includes('data-own="welcome"');
    const everyones = JSON.stringify([guest?.stage, showsPlace && guest?.place]);
    const before = this.#news;
    this.#news = { ...before, stage, own, everyones };
    if (!(before.stage && guest)) return;
    const inTurn = () => (guest.placed > FEW ? Math.random() * guest.placed * STAGGER_MS_EACH : 0);
    const showsIt = !this.table || this.html.includes('class="credit-line"');
    if (before.own !== own) this.#askOwnIn(0);
    else if (before.everyones !== everyones && showsIt) this.#askOwnIn(inTurn());
    if (before.stage !== stage && stage === "over") this.later(inTurn(), () => this.#noteRaffle());
  }

  /** @param {{stage: string, own: string}} results */
  #refetchIfNews({ stage, own }) {
    const [before, heard] = [this.#news.results, `${stage} ${own}`];
    this.#news.results = heard;
    if (!before || before === heard || this.#isRefetching) return;
    this.#isRefetching = true;
    this.browser.ask("my_night", this.path).then(() => {
      this.later(KEEPSAKE_PAUSE_MS, () => {
        this.#isRefetching = false;
      });
    });
  }

  /** @param {number} ms */
  #askOwnIn(ms) {
    if (!this.html.includes("data-own-url")) return;
    this.#timers.delete(this.#ownTimer);
    this.#ownTimer = this.later(ms, async () => {
      const query = new URLSearchParams({ page: this.#find(/data-here="([^"]*)"/) ?? "" });
      for (const [, part] of this.html.matchAll(/data-own="([^"]+)"/g)) query.append("part", part);
      const { text } = await this.browser.ask("own", `/own/?${query}`);
      const seconds = text.startsWith("{") && JSON.parse(text).again_in;
      if (seconds && this.#wire && !this.table) this.#askOwnIn(seconds * 1000);
    });
  }

  #noteRaffle() {
    const path = this.#find(/data-pledge-url="([^"]+)"/);
    if (path) this.browser.ask("pledge", path);
    this.browser.hasNotedRaffle ||= Boolean(path);
  }

  async #leave() {
    this.close();
    await this.browser.ask("door", "/door/");
    this.onShutOut();
  }

  /** @param {string[]} paths */
  async #fetchAhead(paths) {
    for (let next = paths.shift(); next && this.#wire; next = paths.shift()) {
      await this.browser.loadAhead(next);
    }
  }
}

module.exports = { Page };

// As much of a phone's browser as costs the server anything: cookies, redirects and a cache.

const http = require("node:http");
const { gunzipSync } = require("node:zlib");

const CONNECTIONS = 6;
const PATIENCE_MS = 120_000;
const AS_A_PHONE_ASKS = {
  Accept: "*/*",
  "Accept-Encoding": "gzip, deflate",
  "User-Agent": "Mozilla/5.0 (Linux; Android 10; K) AppleWebKit/537.36 Chrome/130.0 Mobile",
};
const LINKED = /<(?:link|script|img)\b[^>]*?(?:href|src)="(\/[^"]+)"/g;
const IMPORTED = /(?:^import|\bfrom) "(\.[^"]+\.js)";$/gm;

// What each script imports. It is the same for every browser, so it is read only once.
/** @type {Map<string, string[]>} */
const imports = new Map();

/** @typedef {{status: unknown, path: string, body: Buffer, location?: string, zip?: string}} Answer */

/** @type {(answer: Answer) => string} */
const textOf = ({ body, zip }) => (zip ? gunzipSync(body) : body).toString();

class Browser {
  #agent = new http.Agent({ keepAlive: true, maxSockets: CONNECTIONS });
  #files = new Map();
  hasNotedRaffle = false;

  /**
   * @param {number} port
   * @param {import("./notebook").Notebook} notebook
   * @param {{language: string, cookies?: Record<string, string>}} owner
   */
  constructor(port, notebook, { language, cookies = {} }) {
    this.port = port;
    this.notebook = notebook;
    this.language = language;
    this.cookies = { ...cookies };
  }

  get cookie() {
    return Object.entries(this.cookies)
      .map((pair) => pair.join("="))
      .join("; ");
  }

  /**
   * Times a page until its last byte, with any redirects before it.
   * @param {string} kind under which it is noted
   * @param {string} path
   * @param {Record<string, string>} [form]
   * @returns {Promise<{path: string, text: string}>}
   */
  async ask(kind, path, form) {
    const start = performance.now();
    const answer = await this.#follow(path, form);
    this.notebook.time(kind, start);
    return { path: answer.path, text: textOf(answer) };
  }

  /**
   * Those of a page's styles, scripts and pictures that it has not had yet, timed as a whole.
   * @param {string} html
   */
  async loadFiles(html) {
    const [start, before] = [performance.now(), this.#files.size];
    await Promise.all([...html.matchAll(LINKED)].map(([, path]) => this.#load(path)));
    if (this.#files.size > before) this.notebook.time("files", start);
  }

  /** @param {string} path */
  async loadAhead(path) {
    await this.#fetchOnce(path);
  }

  /** @type {(path: string, seen?: Set<string>) => Promise<void>} */
  async #load(path, seen = new Set()) {
    if (seen.has(path)) return;
    seen.add(path);
    await this.#fetchOnce(path);
    await Promise.all((imports.get(path) ?? []).map((each) => this.#load(each, seen)));
  }

  /** @param {string} path */
  #fetchOnce(path) {
    if (!this.#files.has(path)) this.#files.set(path, this.#fetchFile(path));
    return this.#files.get(path);
  }

  /** @param {string} path */
  async #fetchFile(path) {
    const answer = await this.#follow(path);
    if (path.endsWith(".js") && !imports.has(path)) {
      /** @param {string[]} found */
      const beside = ([, name]) => new URL(name, `http://casino${path}`).pathname;
      imports.set(path, [...textOf(answer).matchAll(IMPORTED)].map(beside));
    }
  }

  /** @type {(path: string, form?: Record<string, string>) => Promise<Answer>} */
  async #follow(path, form) {
    let answer = await this.#request(path, form);
    while (answer.location) answer = await this.#request(answer.location);
    if (answer.status !== 200) this.notebook.refuse(`${answer.status} for ${answer.path}`);
    return answer;
  }

  /** @type {(path: string, form?: Record<string, string>) => Promise<Answer>} */
  #request(path, form) {
    const headers = {
      ...AS_A_PHONE_ASKS,
      Referer: `http://127.0.0.1:${this.port}/`,
      "Accept-Language": this.language,
      Cookie: this.cookie,
      ...(form && { "Content-Type": "application/x-www-form-urlencoded" }),
    };
    const where = { host: "127.0.0.1", port: this.port, path, agent: this.#agent };
    const how = { method: form ? "POST" : "GET", headers, timeout: PATIENCE_MS };
    return new Promise((resolve) => {
      // The server may close a spare connection just as it is used, and a browser tries another.
      /** @param {NodeJS.ErrnoException} error */
      const fail = (error) =>
        resolve(
          request.reusedSocket && error.code === "ECONNRESET"
            ? this.#request(path, form)
            : { status: error.code, path, body: Buffer.of() },
        );
      const request = http.request({ ...where, ...how }, async (response) => {
        for (const line of response.headers["set-cookie"] ?? []) this.#keepCookie(line);
        const { location, "content-encoding": zip } = response.headers;
        const body = Buffer.concat(await response.toArray());
        resolve({ status: response.statusCode, path, location, body, zip });
      });
      request.on("error", fail).on("timeout", () => request.destroy());
      request.end(form && String(new URLSearchParams(form)));
    });
  }

  /** @param {string} line */
  #keepCookie(line) {
    const [, name, value] = line.match(/^([^=]+)=([^;]*)/) ?? ["", "", ""];
    if (/Max-Age=0\b/.test(line)) delete this.cookies[name];
    else this.cookies[name] = value;
  }
}

/**
 * The fields of a page's form, as the page has filled them in.
 * @type {(html: string, action?: string) => Record<string, string>}
 */
function formIn(html, action = "") {
  const forms = html.slice(html.indexOf("<main")).match(/<form[\s\S]*?<\/form>/g) ?? [];
  const form = forms.find((each) => each.includes(action)) ?? "";
  const fields = form.matchAll(/<(?:input|button)\b[^>]*name="([^"]+)"[^>]*value="([^"]*)"/g);
  return Object.fromEntries([...fields].map(([, name, value]) => [name, value]));
}

module.exports = { Browser, formIn };

// One player's socket. It reads a message's type, and parses the rest only if somebody asks.

const { randomBytes } = require("node:crypto");
const { Wire } = require("./wire");

const TYPE = Buffer.from('"type"');
const QUOTE = '"'.charCodeAt(0);
const RUN = randomBytes(4).toString("hex");
let commands = 0;

const DIALECTS = {
  plain: {
    path: (slug) => `/ws/tables/${slug}/`,
    wrap: (text) => text,
    unwrap: (data) => data,
  },
  // Socket.IO's own client would cost more than its server.
  socketio: {
    path: (slug) => `/socket.io/?EIO=4&transport=websocket&table=${slug}`,
    wrap: (text) => `42["message",${text}]`,
    unwrap(data, wire) {
      const packet = data.latin1Slice(0, Math.min(2, data.length));
      if (packet === "42") return data.subarray('42["message",'.length, -1);
      if (packet === "0{") wire.send("40"); // open: join the namespace
      if (packet === "2") wire.send("3"); // ping
      if (packet === "44") wire.end("not admitted");
      return null;
    },
  },
};

function typeOf(data) {
  const start = data.indexOf(QUOTE, data.indexOf(TYPE) + TYPE.length) + 1;
  return data.latin1Slice(start, data.indexOf(QUOTE, start));
}

class Player {
  #answers = new Map();

  constructor({ nickname, session }, crowd) {
    Object.assign(this, { nickname, session, crowd, dialect: DIALECTS[crowd.server.dialect] });
  }

  connect() {
    const { server, slug } = this.crowd;
    const [path, cookie] = [this.dialect.path(slug), `sessionid=${this.session}`];
    this.wire = new Wire(
      { port: server.port, path, cookie },
      (data) => this.#hear(this.dialect.unwrap(data, this.wire)),
      (cause) => this.#lose(cause),
    );
  }

  disconnect() {
    this.wire.drop();
  }

  send(message) {
    this.wire.send(this.dialect.wrap(JSON.stringify(message)));
  }

  /** Send a command that must be accepted. Gives the milliseconds until its `ack`. */
  do(type, fields = {}) {
    const [id, sent] = [`${RUN}-${++commands}`, performance.now()];
    this.send({ type, id, round: this.crowd.round, ...fields });
    return new Promise((resolve) => this.#answers.set(id, () => resolve(performance.now() - sent)));
  }

  #lose(cause) {
    if (this.wire.isOpen || cause !== "ECONNRESET") {
      this.crowd.fail(`${this.nickname} lost their socket: ${cause}`);
    }
    // The server gave up on a handshake that had waited too long. A page would try again.
    this.crowd.retries += 1;
    this.connect();
  }

  #hear(data) {
    if (!data) return;
    const type = typeOf(data);
    if (type === "refused") this.crowd.fail(`${this.nickname} was refused: ${data}`);
    if (type === "ack") {
      const { id, version } = JSON.parse(data);
      this.version = version;
      this.#answers.get(id)();
      this.#answers.delete(id);
    }
    this.crowd.hear(this, type, data);
  }
}

module.exports = { Player, typeOf };

// As much of a WebSocket client as these servers need. It must cost far less than they do, and
// the streams of the `ws` package take several more steps for each message.

const { randomBytes } = require("node:crypto");
const net = require("node:net");

const [TEXT, CLOSE, PING, PONG] = [0x81, 0x88, 0x89, 0x8a]; // whole frames: nobody fragments
const MASK = randomBytes(4);
const INBOX = Buffer.alloc(256 * 1024); // every socket reads into it

class Wire {
  isOpen = false;
  #rest = null;

  /** `hear` gets each message in a buffer that is reused once it returns. `end` gets the cause. */
  constructor({ port, path, cookie, language = "en-GB" }, hear, end) {
    Object.assign(this, { hear, end });
    const onread = { buffer: INBOX, callback: (length) => this.#read(INBOX.subarray(0, length)) };
    this.socket = net.connect({ host: "127.0.0.1", port, noDelay: true, onread });
    this.socket.on("error", (error) => this.#end(error.code));
    this.socket.on("close", () => this.#end("ECONNRESET"));
    const request = [
      `GET ${path} HTTP/1.1`,
      `Host: 127.0.0.1:${port}`,
      `Origin: http://127.0.0.1:${port}`,
      `Cookie: ${cookie}`,
      `Accept-Language: ${language}`,
      "Connection: Upgrade",
      "Upgrade: websocket",
      "Sec-WebSocket-Version: 13",
      `Sec-WebSocket-Key: ${randomBytes(16).toString("base64")}`,
    ];
    this.socket.write(`${request.join("\r\n")}\r\n\r\n`);
  }

  send(message, kind = TEXT) {
    const body = Buffer.from(message).map((byte, at) => byte ^ MASK[at % 4]);
    const { length } = body;
    const head = length < 126 ? [kind, 0x80 | length] : [kind, 0x80 | 126, length >> 8, length];
    if (this.isOpen) this.socket.write(Buffer.concat([Buffer.from(head), MASK, body]));
  }

  drop() {
    this.end = () => {};
    this.socket.destroy();
  }

  #end(cause) {
    const { end } = this;
    this.drop();
    end(cause);
  }

  #read(fresh) {
    const data = this.#rest ? Buffer.concat([this.#rest, fresh]) : fresh;
    let used = this.isOpen ? 0 : this.#readResponse(data);
    for (let next; this.isOpen && (next = this.#readFrame(data, used));) used = next;
    this.#rest = used < data.length ? Buffer.from(data.subarray(used)) : null;
  }

  /** These two give where what they have read ends, or 0 if it is not all there yet. */
  #readResponse(data) {
    const end = data.indexOf("\r\n\r\n");
    if (end < 0) return 0;
    const status = data.latin1Slice(0, data.indexOf("\r\n"));
    this.isOpen = status.startsWith("HTTP/1.1 101");
    if (!this.isOpen) this.#end(status);
    return end + 4;
  }

  #readFrame(data, at) {
    const size = data[at + 1];
    const start = at + (size === 127 ? 10 : size === 126 ? 4 : 2);
    if (start > data.length) return 0;
    const length =
      size === 127 ? data.readUInt32BE(at + 6) : size === 126 ? data.readUInt16BE(at + 2) : size;
    if (start + length > data.length) return 0;
    const [kind, body] = [data[at], data.subarray(start, start + length)];
    if (kind === TEXT) this.hear(body);
    else if (kind === PING) this.send(body, PONG);
    else if (kind === CLOSE) this.#end(`close code ${length ? body.readUInt16BE() : "none"}`);
    else this.#end(`a frame of the unexpected kind ${kind}`);
    return start + length;
  }
}

module.exports = { Wire };

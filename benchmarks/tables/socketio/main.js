// What the casino is measured against: node main.js PORT DATABASE LOGINS [grouped]

const { readFileSync } = require("node:fs");
const { createServer } = require("node:http");
const { Server } = require("socket.io");
const { moment, Store } = require("./store");
const { Wheel } = require("./wheel");

const [port, database, logins, how] = process.argv.slice(2);
const store = new Store(database, { isGrouped: how === "grouped" });
const players = new Map(JSON.parse(readFileSync(logins)).map((login) => [login.session, login]));
const wheels = new Map();
const http = createServer((request, response) => response.end("ok"));
const io = new Server(http, { transports: ["websocket"], serveClient: false });

function wheelAt(slug) {
  if (!wheels.has(slug)) wheels.set(slug, new Wheel(io, store, store.sql.table.get(slug)));
  return wheels.get(slug);
}

io.use((socket, next) => {
  const player = players.get(socket.handshake.headers.cookie?.replace("sessionid=", ""));
  const isAdmitted = player && store.sql.admitted.get(player.id, player.session, moment(Date.now()));
  socket.data.player = player;
  next(isAdmitted ? undefined : new Error("not_admitted"));
});

io.on("connection", (socket) => {
  const [{ player }, { table }] = [socket.data, socket.handshake.query];
  const [wheel, answer] = [wheelAt(table), (message) => socket.send(message)];
  socket.join([table, `chips:${player.id}`]);
  answer(wheel.snapshot(player));
  socket.on("message", (command) => {
    if (command.type === "ping") answer({ type: "pong", now: Date.now() });
    else wheel.take(player, command, answer);
  });
});

http.listen({ port: Number(port), host: "127.0.0.1", backlog: 2048 });

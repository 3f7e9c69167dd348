// boardgame.io on Postgres, at the loopback port given as the argument.

const { PostgresStore } = require("bgio-postgres");
const { Server } = require("boardgame.io/server");
const { uno } = require("./game");

// By default it prints every query, which no operator would pay for.
const db = new PostgresStore(process.env.DATABASE_URL, { logging: false });
const address = { host: "127.0.0.1", port: Number(process.argv[2]) };

Server({ games: [uno], db, origins: [] }).run({ port: address });

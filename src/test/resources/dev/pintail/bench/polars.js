// The start of each Polars script. The case's own code follows it.
const fs = require("node:fs");
const zlib = require("node:zlib");
const pl = require("nodejs-polars");
const { col, lit, when } = pl;

const run = (sink) => sink.collectSync({ engine: "streaming" });
const write = (rows) => run(rows.sinkCSV("out/o.csv"));
const totals = (rows, ...keys) => rows.groupBy(keys).agg(col("quantity").sum(), col("price").sum()).sort(keys);

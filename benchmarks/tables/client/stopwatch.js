// Times a stretch, and what this process spent on it.

/** Gives `ms`, and `client_cpu`: the share of its core that the load client used meanwhile. */
async function timed(work) {
  const [cpu, start] = [process.cpuUsage(), performance.now()];
  await work();
  const [ms, { user, system }] = [performance.now() - start, process.cpuUsage(cpu)];
  return { ms, client_cpu: (user + system) / 1000 / ms };
}

function percentiles(times) {
  if (!times.length) throw new Error("Nothing happened that could be timed");
  const sorted = Float64Array.from(times).sort();
  const at = (share) => sorted[Math.ceil(share * sorted.length) - 1];
  return { p50_ms: at(0.5), p99_ms: at(0.99), worst_ms: at(1) };
}

module.exports = { percentiles, timed };

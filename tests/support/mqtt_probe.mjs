// Uses a relay as the app does, through MQTT.js, and prints what happened: node mqtt_probe.mjs CHECK ADDRESS
import mqtt from "mqtt";

const [check, address, username, password] = process.argv.slice(2);
const sleep = (ms) => new Promise((done) => setTimeout(done, ms));

async function client(topic, settings = {}) {
  const login = { username, password, protocolVersion: 4, reconnectPeriod: 0 };
  const it = await mqtt.connectAsync(address, { ...login, forceNativeWebSocket: true, ...settings }, false);
  it.heard = [];
  it.on("message", (_, data) => it.heard.push(data.toString()));
  if (topic) await it.subscribeAsync(topic);
  return it;
}

async function heard(it, count) {
  for (let waited = 0; it.heard.length < count && waited < 5000; waited += 10) await sleep(10);
  return it.heard;
}

const crowd = (topic) => Promise.all(Array.from({ length: 8 }, () => client(topic)));

const checks = {
  async retained() {
    const [gm, early] = [await client(), await client("throng/a")];
    for (const text of ["old", "new"]) gm.publish("throng/a", text, { retain: true });
    await heard(early, 2);
    const [late, other] = [await client("throng/a"), await client("throng/b")];
    gm.publish("throng/a", "", { retain: true });
    await heard(early, 3);
    const last = await client("throng/a");
    for (const topic of ["throng/a", "throng/b"]) gm.publish(topic, "end");
    return { late: await heard(late, 3), other: await heard(other, 1), last: await heard(last, 1) };
  },
  async crowd() {
    const [gm, players] = [await client(), await crowd("throng/a")];
    for (let n = 0; n < 100; n++) gm.publish("throng/a", `${n}`);
    return Promise.all(players.map((player) => heard(player, 100)));
  },
  async large() {
    const [gm, player] = [await client(), await client("throng/a")];
    gm.publish("throng/a", "x".repeat(3_000_000));
    return (await heard(player, 1)).map((text) => text.length);
  },
  async idle() {
    const [gm, player] = [await client("", { keepalive: 2 }), await client("throng/a", { keepalive: 2 })];
    await sleep(5000);
    gm.publish("throng/a", "still here");
    return heard(player, 1);
  },
  async parting() {
    const [gm, player] = [await client(), await client("throng/a")];
    for (let n = 0; n < 20; n++) gm.publish("throng/a", `${n}`);
    gm.end();
    return heard(player, 20);
  },
  // By message size: the median of the milliseconds until the last of eight players has it.
  async latency() {
    return { 2: await timed(2000, 101), 8: await timed(8000, 11), 100: await timed(100_000, 3) };
  },
};

async function timed(bytes, count) {
  const [gm, players, times] = [await client(), await crowd(`throng/${bytes}`), []];
  for (let n = 0; n < count; n++) {
    const all = Promise.all(players.map((player) => new Promise((done) => player.once("message", done))));
    const began = performance.now();
    gm.publish(`throng/${bytes}`, "x".repeat(bytes));
    await all;
    times.push(performance.now() - began);
    await sleep(n % 2 ? 20 : 0);
  }
  return times.sort((a, b) => a - b)[count >> 1];
}

const result = await checks[check]().catch((error) => ({ error: error.message }));
process.stdout.write(JSON.stringify(result), () => process.exit());

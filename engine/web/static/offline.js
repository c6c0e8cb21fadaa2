// The service worker, which lets the site open with no connection. The export fills in the two lists.
// Every URL in them changes with its file's content, so a kept file is never out of date. Only the page itself can be.
const [NEEDED, TUNES] = [$needed, $tunes].map((urls) => urls.map((url) => new URL(url, location).href));
const HOME = registration.scope;
const PAGE = new URL("index.html", HOME).href;
const opening = caches.open("playfield " + HOME);

async function keepEverything() {
  const cache = await opening;
  await Promise.all(NEEDED.map(async (url) => (await cache.match(url)) ?? cache.add(url)));
  // The page comes last, so that the kept page never needs a file that is missing.
  const page = await fetch(PAGE, { cache: "no-cache" });
  if (!page.ok) throw new Error("Cannot fetch the page.");
  await cache.put(PAGE, new Response(await page.blob())); // a response that was redirected could not be shown
  await skipWaiting();
}

async function forgetOlderExports() {
  const cache = await opening;
  const wanted = new Set([PAGE, ...NEEDED, ...TUNES]);
  for (const request of await cache.keys()) if (!wanted.has(request.url)) await cache.delete(request);
  await clients.claim();
}

async function latestPage(request) {
  return fetch(request, { cache: "no-cache" }).catch(async () => (await (await opening).match(PAGE)) ?? Response.error());
}

async function keptFile(url) {
  const cache = await opening;
  const kept = await cache.match(url);
  const response = kept ?? (await fetch(url));
  if (!kept && response.ok) cache.put(url, response.clone());
  return response;
}

addEventListener("install", (event) => event.waitUntil(keepEverything()));
addEventListener("activate", (event) => event.waitUntil(forgetOlderExports()));
addEventListener("fetch", (event) => {
  const { request } = event;
  if (request.mode === "navigate" && [HOME, PAGE].includes(request.url.split(/[?#]/)[0])) event.respondWith(latestPage(request));
  else if (NEEDED.includes(request.url) || TUNES.includes(request.url)) event.respondWith(keptFile(request.url));
});

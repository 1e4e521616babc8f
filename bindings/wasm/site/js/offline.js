// Starts the service worker that keeps the site for use offline.

async function install() {
  const registration = await navigator.serviceWorker.register(new URL("../service-worker.js", import.meta.url));
  const worker = registration.active ?? registration.installing;
  while (worker && !["activated", "redundant"].includes(worker.state)) {
    await new Promise((resolve) => worker.addEventListener("statechange", resolve, { once: true }));
  }
}

/**
 * Large files wait for this, so that each is fetched once and kept. Without HTTPS there is no service worker, and the
 * site works only online.
 */
export const installed = navigator.serviceWorker?.controller ? Promise.resolve(void install().catch(() => {})) : install().catch(() => {});

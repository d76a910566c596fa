// What keeps a quick hand and a slow network from doing harm.

const announce = (error) => dispatchEvent(new CustomEvent("failure", { detail: error }));

/** The same action, which is not started again while it runs, and whose failure is told. */
export function once(action, fail = announce) {
  let running = false;
  return async (...values) => {
    if (running) return;
    try {
      const work = action(...values);
      running = work instanceof Promise;
      if (running) await work;
    } catch (error) {
      fail(error);
    }
    running = false;
  };
}

/** The same work, of which any calls while it runs become one more run after it. */
export function coalesced(work) {
  let running;
  let waiting;
  const run = () => {
    waiting = null;
    running = work().finally(() => {
      running = null;
    });
    return running;
  };
  return () => {
    if (running) waiting ??= running.then(run, run);
    return waiting ?? run();
  };
}

/** Gives `latest(promise, use, fail)`, which drops the outcome if it is called again meanwhile. */
export function latestOnly() {
  let latest;
  return async (promise, use = () => {}, fail = announce) => {
    latest = promise;
    const [{ status, value, reason }] = await Promise.allSettled([promise]);
    if (latest === promise) return status === "fulfilled" ? use(value) : fail(reason);
  };
}

/** The second click would land on whatever has taken the place of the first one's button. */
export function ignoreDoubleClicks() {
  const ignore = (event) => {
    if (event.detail < 2 || !event.target.closest("button")) return;
    event.preventDefault();
    event.stopPropagation();
  };
  addEventListener("click", ignore, { capture: true });
}

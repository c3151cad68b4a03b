// The page gives each count a deadline, so what it shows depends on the machine's speed.

/** The deadlines that the chart sets for its counts and its estimates. */
const CHART_DEADLINES = ["1000", "4000"];

/**
 * Makes every machine seem equally fast. The chart's calls fail past `charted` extra steps, past
 * `exact` there are only estimates, and no call has a deadline.
 */
export function steadyCounts(context, { charted = 0, exact = Infinity } = {}) {
  return context.route("**/{Count,Sample}", async (route) => {
    const request = route.request();
    const { "connect-timeout-ms": deadline, ...headers } = request.headers();
    const { extraSteps = 0, rungs } = request.postDataJSON().shape ?? {};
    // Every test that charts fixed letters has a par of five words.
    const steps = rungs ? rungs.length - 3 : extraSteps;
    if (CHART_DEADLINES.includes(deadline) && (charted === 0 || steps > charted))
      return route.abort();
    if (steps <= exact) return route.continue({ headers });
    if (request.url().endsWith("Count")) {
      return route.fulfill({ status: 504, json: { code: "deadline_exceeded" } });
    }
    const sample = await (await route.fetch({ headers })).json();
    return route.fulfill({ json: { ...sample, standardError: sample.estimatedCount / 100 } });
  });
}

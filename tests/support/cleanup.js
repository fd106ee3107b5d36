const stepsByTest = new WeakMap();

/**
 * Runs `step` when the test ends, latest first. Unlike with `t.after`, a step that throws does not keep
 * the others from running, so a failed check never leaves a process behind.
 */
export function atEnd(t, step) {
  if (!stepsByTest.has(t)) {
    stepsByTest.set(t, []);
    t.after(() => runAll(stepsByTest.get(t)));
  }
  stepsByTest.get(t).unshift(step);
}

async function runAll(steps) {
  const errors = [];
  for (const step of steps) {
    try {
      await step();
    } catch (error) {
      errors.push(error);
    }
  }
  if (errors.length === 1) throw errors[0];
  if (errors.length > 1) throw new Error(errors.map((error) => error.message).join('\n\n'));
}

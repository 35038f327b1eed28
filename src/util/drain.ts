/** Runs a generator to its end without a pause, and gives what it returns. */
export async function drain<Result>(steps: AsyncGenerator<unknown, Result>): Promise<Result> {
  let step = await steps.next();
  while (!step.done) step = await steps.next();
  return step.value;
}

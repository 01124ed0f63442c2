/** Makes a run's policies. A user's policy is watched, so that its mistakes are told as its own. */
import type { Random } from '../kernel/random.ts';
import { messageOf, PolicyError } from '../schema/errors.ts';
import type {
  Decisions,
  Policy,
  PolicyChoice,
  PolicyContext,
  PolicyFile,
  SlotName,
} from '../schema/policy.ts';

type Decision = (...question: unknown[]) => unknown;

/** Which user's policy is running. It outlives a run that is stopped midway, and so names the culprit. */
export interface Watch {
  inside?: string | undefined;
}

function watched<T>(file: PolicyFile, watch: Watch, action: () => T): T {
  const outer = watch.inside;
  watch.inside = file.name;
  try {
    return action();
  } catch (error) {
    if (error instanceof PolicyError) throw error;
    const place = file.locate(error);
    throw new PolicyError(
      `the policy ${file.name} threw${place ? ` at ${place}` : ''}: ${messageOf(error)}`,
    );
  } finally {
    watch.inside = outer;
  }
}

export function createPolicy<S extends SlotName>(
  { slot, options, source }: PolicyChoice<S>,
  random: Random,
  context: PolicyContext,
  watch: Watch,
): Decisions[S] {
  if (!('evaluate' in source)) return source.create(options, random, context);
  const decide: unknown = watched(source, watch, () =>
    (source.evaluate() as Policy<S>).create(options, random, context),
  );
  if (typeof decide !== 'function') {
    throw new PolicyError(
      `the policy ${source.name} has a create that does not return a function. Return the decision.`,
    );
  }
  const checked: Decision = (...question) => {
    const answer = watched(source, watch, () => (decide as Decision)(...question));
    const fault = slot.fault(answer, ...(question as Parameters<Decisions[S]>));
    if (fault === undefined) return answer;
    // An async decision is refused here; its later rejection must not bring the process down too.
    if (answer instanceof Promise) answer.catch(() => undefined);
    throw new PolicyError(`the policy ${source.name} ${fault}`);
  };
  return checked as Decisions[S];
}

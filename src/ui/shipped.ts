/** The presets and examples, which the build puts here. */
declare const SHIPPED_FILES: Readonly<Record<string, string>>;

/** Text by path in the package. It leaves out policy files, and the scenarios that need them. */
export const SHIPPED: ReadonlyMap<string, string> = new Map(Object.entries(SHIPPED_FILES));

/** The path of each scenario, by the name that `extends` knows it by. */
export const SCENARIOS: ReadonlyMap<string, string> = new Map(
  [...SHIPPED.keys()].flatMap((path) => {
    const name = /^\w+\/([^/]+)\.yaml$/.exec(path)?.[1];
    return name === undefined ? [] : [[name, path]];
  }),
);

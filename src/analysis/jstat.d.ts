/** The parts of jStat that we use; it ships no types. */
declare module 'jstat' {
  interface WithFreedom {
    cdf(x: number, degreesOfFreedom: number): number;
    inv(p: number, degreesOfFreedom: number): number;
  }
  const jStat: { readonly studentt: WithFreedom; readonly chisquare: WithFreedom };
  export default jStat;
}

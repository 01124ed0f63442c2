export const REPORT_STYLE = `
.report { font: 15px/1.5 system-ui, sans-serif; max-width: 72rem; margin: 2rem auto; padding: 0 1rem }
.report h2 { font-size: 1.1rem; margin-top: 2rem }
.report table { border-collapse: collapse; display: block; overflow-x: auto; font-variant-numeric: tabular-nums }
.report th, td { padding: 0.15rem 0.8rem; border-bottom: 1px solid #e4e7ec; text-align: right; white-space: pre }
.report .label { text-align: left }
.report .charts { display: flex; flex-wrap: wrap; gap: 1.5rem; align-items: start }
.report svg { max-width: 100%; height: auto }
.report dt { font-weight: 600 }
.report .failure { color: #b42318 }`;

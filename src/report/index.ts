/** The report, for the command line and the browser alike. Import it lazily. */
export { reportPage } from './page.ts';
export { type ReportedStudy, studyReport } from './study-report.ts';
export { REPORT_STYLE } from './style.ts';

/** The report, for the command line and the browser alike. Import it lazily. */
export { type ReportedStudy, reportPage, studyReport } from './page.ts';
export { REPORT_STYLE } from './style.ts';

export const FOLDER = '.kiro/specs/loan-renewal';

export const CRITERIA = [
  'WHEN a member renews a loan THEN the system SHALL extend its due date by 14 days',
  'WHEN a barcode is scanned THEN the kiosk SHALL print a paper receipt',
  'WHEN a parcel arrives THEN the courier SHALL collect a signature',
];

export const CODE = {
  'src/loans.ts': `const RENEWAL_DAYS = 14;

export function renewLoan(member: { renewals: number }, loan: { dueDate: Date }): void {
  member.renewals += 1;
  loan.dueDate.setDate(loan.dueDate.getDate() + RENEWAL_DAYS);
}
`,
  'src/index.ts': "export { renewLoan } from './loans.ts';\n",
};

/** A Kiro spec with one requirement and one task for each criterion, of which the first `ticked` are done. */
export function kiroSpec(ticked, criteria = CRITERIA) {
  const each = (write) => criteria.map((text, index) => write(text, index + 1)).join('\n');
  return {
    [`${FOLDER}/requirements.md`]: `# Requirements Document\n${each((text, n) => `### Requirement ${n}\n#### Acceptance Criteria\n1. ${text}`)}\n`,
    [`${FOLDER}/tasks.md`]: each(
      (text, n) => `- [${n <= ticked ? 'x' : ' '}] ${n}. ${text}\n  - _Requirements: ${n}.1_`,
    ),
  };
}

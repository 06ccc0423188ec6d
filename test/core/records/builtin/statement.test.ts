import { describe, expect, it } from 'vitest';
import { buildTextPdf, getValues, readStatement } from './read.ts';

const read = async (...pages: string[]) => readStatement(await buildTextPdf(...pages));
const getAmounts = (result) => getValues(result, 'transactions').map(({ amount }) => amount);
const getDates = (result) => getValues(result, 'transactions').map(({ date }) => date);
const getChecks = (result) => getValues(result, 'statements').map(({ check }) => check);
const getWarningCodes = ({ warnings }) => warnings.map(({ code }) => code);

describe('sections', () => {
  it('reads amounts before their descriptions, checks side by side, and prose beside the list', async () => {
    const result = await read(`
#     Checking Statement
      For the period 12/15/2023 to 01/14/2024        Primary account number: 12-3456-7890
#     Balance Summary
      Beginning      Deposits and       Checks and other      Ending
        balance   other additions             deductions     balance
         500.00          1,200.15                 435.00    1,265.15

#     Deposits and Other Additions                      There were 2 Deposits and Other
      Date       Amount  Description                    Additions totaling $1,200.15.
      12/18    1,200.00  Direct Deposit - Payroll
      01/14         .15  Interest Payment

#     Checks and Substitute Checks
      Check              Date   Reference     Check              Date   Reference
      number    Amount   paid   number        number    Amount   paid   number
      101       100.00   12/20  083412        104 *      60.00   01/03  085511
      102       250.00   12/28  084417

#     Other Deductions                                  There was 1 Other Deduction
      Date       Amount  Description                    totaling $25.00.
      01/05       25.00  Service Charge

#     Daily Balance Detail
      Date     Balance     Date     Balance     Date     Balance
      12/15     500.00     12/20   1,600.00     01/03   1,290.00
      12/18   1,700.00     12/28   1,350.00     01/14   1,265.15`);
    expect(getAmounts(result)).toEqual([1200, 0.15, -100, -60, -250, -25]);
    expect(getDates(result)).toEqual([
      '2023-12-18',
      '2024-01-14',
      '2023-12-20',
      '2024-01-03',
      '2023-12-28',
      '2024-01-05',
    ]);
    expect(getChecks(result)).toEqual(['passed']);
  });

  it('reads a date after the description, and a count beside a balance', async () => {
    const result = await read(`
      Statement Date: June 5, 2023            Account # 000009752
      Beginning Balance on May 3, 2023               $7,126.11
      Deposits & Other Credits              1        +3,615.08
      Ending Balance on June 5, 2023        3       $10,646.19

#     Deposits & Other Credits
      Description                                Date Credited        Amount
      Deposit           Ref Nbr: 130012345       05-15             $3,615.08
      Total Deposits & Other Credits                               $3,615.08

#     ATM Withdrawals & Debits
      Description                     Tran Date  Date Paid            Amount
      ATM Withdrawal                  05-18      05-19                $20.00
      1000 Walnut St M119
      Total ATM Withdrawals & Debits                                  $20.00

#     Checks Paid
      Date Paid     Check Number      Amount     Reference Number
      05-12         1001               75.00     00012576589`);
    expect(getAmounts(result)).toEqual([3615.08, -20, -75]);
    expect(getDates(result)).toEqual(['2023-05-15', '2023-05-18', '2023-05-12']);
    expect(getValues(result, 'transactions')[1].description).toBe('ATM Withdrawal 1000 Walnut St M119');
  });

  it('takes the signs from the balances if the headings are in an unknown language', async () => {
    const result = await read(`
      Statement 01.03.2024 - 31.03.2024
      Opening balance 100,00
      Closing balance 330,00

#     Panot
      04.03.2024   Palkka      300,00
      05.03.2024   Lahja        20,00
      06.03.2024   Korko         5,00

#     Otot
      07.03.2024   Vuokra       70,00
      08.03.2024   Kauppa       15,00
      09.03.2024   Apteekki     10,00`);
    expect(getAmounts(result)).toEqual([300, 20, 5, -70, -15, -10]);
  });

  it('takes a heading directly above its header for a heading, and leaves out dated totals and images of checks', async () => {
    const result = await read(`
      Checking statement    03/01/2024 - 03/31/2024
      Deposits and Other Credits
      Date     Description        Amount
      03/14    Payroll            300.00
      03/31    Total deposits     300.00

      Checks and Other Debits
      Date     Description        Amount
      03/15    Check 101           70.00
      03/18    Check 102           15.00
      03/19    Grocer               9.00
      Thank you for banking with us.


      101  03/15  $70.00       102  03/18  $15.00`);
    expect(getAmounts(result)).toEqual([300, -70, -15, -9]);
  });

  it('leaves out pending transactions, and text that is no transaction', async () => {
    const result = await read(`
      Account statement        1 March 2024 to 31 March 2024
      Opening balance   £100.00
      Closing balance    £70.00

#     Pending transactions
      Date          Description       Money out    Money in
      31 Mar 2024   Bakery                £4.00

#     Account transactions
      Date          Description       Money out    Money in     Balance
      2 Mar 2024    Bookshop             £30.00                  £70.00
                    Fee: £0.30           €34.50

      1 May 2024 is when our monthly fee rises to £5.00 for all accounts.`);
    expect(getAmounts(result)).toEqual([-30]);
    expect(getChecks(result)).toEqual(['passed']);
  });
});

describe('columns', () => {
  it('reads a date column between the amounts and the balance', async () => {
    const result = await read(`
      Statement of Account                     FEB 28/24 - MAR 28/24
      Description            Withdrawals    Deposits    Date        Balance
      STARTING BALANCE                                  FEB28      1,000.00
      GROCER #12                   45.10                MAR01
      E-TRANSFER                              200.00    MAR01      1,154.90
      RENT                      1,200.00                MAR04       45.10OD
      CLOSING BALANCE                                   MAR28       45.10OD`);
    expect(getValues(result, 'transactions')).toMatchObject([
      { date: '2024-03-01', description: 'GROCER #12', amount: -45.1 },
      { amount: 200, balance: 1154.9 },
      { date: '2024-03-04', amount: -1200, balance: -45.1 },
    ]);
    expect(getChecks(result)).toEqual(['passed']);
  });

  it('reads serial numbers, wrapped dates, a column of marks and a summary at the end', async () => {
    const result = await read(
      `
      Statement of account for the period (From : 01-04-2024 To : 30-04-2024)     Currency: INR
      S No  Txn Date  Particulars         Chq No      Amount  Dr/Cr  Closing Balance  Branch
      1     2 Apr     UPI/4091/GROCER     0000412      500.0     DR       1,99,500.00    248
            2024      /PAYMENT
      2     9 Apr     NEFT SALARY                  50,000.00     CR       2,49,500.00    248
            2024`,
      `
      3     11 Apr    ATM CASH                      2,000.00     DR       2,47,500.00    101
            2024

      Opening Balance    Dr Count    Cr Count      Debits      Credits    Closing Bal
          2,00,000.00           2           1    2,500.00    50,000.00    2,47,500.00`,
    );
    expect(getAmounts(result)).toEqual([-500, 50_000, -2000]);
    expect(getDates(result)).toEqual(['2024-04-02', '2024-04-09', '2024-04-11']);
    expect(getValues(result, 'statements')).toMatchObject([
      { currency: 'INR', openingBalance: 200_000, check: 'passed' },
    ]);
  });

  it('reads a balance in a panel beside the list, and dates that head their transactions', async () => {
    const result = await read(`
      Your statement       1 - 31 May 2024
      Description                  Money out   Money in         At a glance
      Friday 3 May 2024                                         Start balance    £50.00
      Card payment to Bakery            4.50                    Money in        £100.00
      Received from A Smith                      100.00         Money out        £14.50
      Monday 6 May 2024                                         End balance     £135.50
      Direct debit to Water            10.00`);
    expect(getAmounts(result)).toEqual([-4.5, 100, -10]);
    expect(getDates(result)).toEqual(['2024-05-03', '2024-05-03', '2024-05-06']);
    expect(getValues(result, 'statements')).toMatchObject([{ periodStart: '2024-05-01', check: 'passed' }]);
  });

  it('reads amounts without cents', async () => {
    const result = await read(`
      Account statement     Currency: JPY
      Date         Description     Withdrawals    Deposits     Balance
                   Opening balance                              10,000
      2024/03/01   Salary                          250,000     260,000
      2024/03/04   Rent                 80,000                 180,000
                   Closing balance                             180,000`);
    expect(getAmounts(result)).toEqual([250_000, -80_000]);
    expect(getChecks(result)).toEqual(['passed']);
  });
});

describe('a card', () => {
  it('has negative purchases and balances, a mark below its amount, and interest without a date', async () => {
    const result = await read(`
      Statement of Account         Statement date 15/02/2024
      Minimum Repayment £25.00     Credit Limit £5,000.00
      Previous Closing Balance    New Credits    New Debits    Closing Balance
                       £300.00        £320.00        £81.50             £61.50

      Transaction  Process
      Date         Date      Transaction Details         Foreign Spend    Amount £
      Jan 20       Jan 20    PAYMENT RECEIVED - THANK YOU                   300.00
                                                                                CR
      Jan 22       Jan 23    HOTEL PARIS                         92.00       80.00
      Feb 2        Feb 3     SHOE SHOP                                       20.00
                                                                                CR
      Total new spend transactions                                           60.00

      Interest charge on purchases                                            1.50
      Total interest                                                          1.50`);
    expect(getAmounts(result)).toEqual([300, -80, 20, -1.5]);
    expect(getValues(result, 'statements')).toMatchObject([
      { openingBalance: -300, closingBalance: -61.5, check: 'passed' },
    ]);
  });

  it('is one statement, however many cardholders it has', async () => {
    const result = await read(`
      Mar 01, 2024 - Mar 31, 2024        Minimum Payment Due   $25.00
      Previous Balance     $10.00
      New Balance        = $70.00

#     Card ending in 1111: Transactions
      Mar 2    Mar 3    BAKERY         $15.00
      Mar 4    Mar 5    BAKERY       - $5.00

#     Card ending in 2222: Transactions
      Mar 6    Mar 7    GARAGE         $50.00`);
    expect(getAmounts(result)).toEqual([-15, 5, -50]);
    expect(getChecks(result)).toEqual(['passed']);
  });
});

describe('several accounts', () => {
  const createPage = (savingsRow: string) => `
      Member statement      01/01/2024 thru 01/31/2024
      Account          Beginning Balance     Ending Balance
      Checking 1111               100.00              80.00
      Savings 2222                500.00             501.00

#     Checking      Account Number 7700-1111
      01/01  Beginning Balance                    100.00
      01/15  Withdrawal ATM           20.00-       80.00
      01/31  Ending Balance                        80.00

#     Savings       Account Number 7700-2222
      01/01  Beginning Balance                    500.00
      ${savingsRow}
      01/31  Ending Balance                       501.00`;

  it('are checked one by one', async () => {
    const result = await read(createPage('01/31  Dividend                  1.00       501.00'));
    expect(getValues(result, 'transactions')).toMatchObject([
      { account: '7700-1111', amount: -20 },
      { account: '7700-2222', amount: 1 },
    ]);
    expect(getChecks(result)).toEqual(['passed', 'passed']);
  });

  it('are told apart by their balances alone', async () => {
    const result = await read(`
      Member statement      01/01/2024 thru 01/31/2024
      Date   Description                        Amount     Balance
      01/01  ID 01 SHARE Balance Forward                    500.00
      01/31  Dividend                             1.00      501.00
      01/31  Ending Balance                                 501.00
      01/01  ID 09 DRAFT Balance Forward                    100.00
      01/15  Withdrawal                          20.00-      80.00
      01/31  Ending Balance                                  80.00`);
    expect(getValues(result, 'statements')).toMatchObject([
      { openingBalance: 500, check: 'passed' },
      { openingBalance: 100, check: 'passed' },
    ]);
  });

  it('include one whose transactions were not found', async () => {
    const result = await read(createPage(''));
    expect(getValues(result, 'statements')).toMatchObject([
      { check: 'passed' },
      { account: '7700-2222', check: 'failed', difference: 1 },
    ]);
  });
});

describe('warnings', () => {
  const ROWS = `
      Date         Description      Debit     Credit
      2024-03-01   Rent             40.00
      2024-03-02   Refund                       5.00`;

  it('give the difference if the balances do not agree', async () => {
    const result = await read(`Opening balance 100.00\nClosing balance 50.00\n${ROWS}`);
    expect(result.checks).toMatchObject([{ kind: 'statement-balance', passed: false, printed: 50, computed: 65 }]);
    expect(result.warnings).toMatchObject([
      { code: 'check-failed', message: expect.stringContaining('The difference is 15') },
    ]);
    expect(getAmounts(result)).toEqual([-40, 5]);
  });

  it('say that a statement without balances is unverified', async () => {
    const result = await read(ROWS);
    expect(getWarningCodes(result)).toEqual(['unverified']);
    expect(getAmounts(result)).toEqual([-40, 5]);
  });

  it.each([
    [
      'a timetable',
      'Date         Event        Fee\n2024-03-01   Concert      40.00\n2024-03-02   Lecture       5.00\n2024-03-03   Tour          9.00',
    ],
    [
      'an annual report',
      'Statement of changes in equity\nYear ended December 31    2024     2023\nBeginning balance       $1,200   $1,000\nNet income                 300      200\nEnding balance          $1,500   $1,200',
    ],
    [
      'an invoice',
      'Invoice No. 17\nDate         Description    Amount\n2024-03-01   Design          40.00\n2024-03-02   Print            5.00\nTotal                        45.00',
    ],
  ])('say that %s is no statement', async (_, page) => {
    const result = await read(page);
    expect(getWarningCodes(result)).toEqual(['template-unmatched']);
    expect(result.records).toEqual([]);
  });
});

// Each JSON file here is what a release stored for one pull request with one confirmation. Never edit one.
import { readdirSync, readFileSync } from 'node:fs';
import { silentLog } from '../../src/domain/log.ts';
import { noMeter } from '../../src/domain/meter.ts';
import { settingsSchema } from '../../src/domain/settings/operator.ts';
import { readMarker } from '../../src/jobs/markers/marker.ts';
import { pullMarkerSchema } from '../../src/jobs/markers/pull-marker.ts';
import { readTicketMarker } from '../../src/jobs/markers/ticket-marker.ts';
import { keys } from '../../src/state/keys.ts';
import { createState } from '../../src/state/state.ts';
import { KINDS, useBackend } from '../state/backend/fixture.js';

const PULL = 'acme/shop#1';
const RULINGS = [{ by: 'maya', verb: 'confirm', why: 'seen on staging' }];

const files = readdirSync(new URL('.', import.meta.url)).filter((name) => name.endsWith('.json'));

describe.each(files)('what %s holds', (file) => {
  const { strings, maps, pull_marker, jira_properties } = JSON.parse(readFileSync(new URL(file, import.meta.url)));

  test("still reads as our comments' markers", () => {
    expect(readMarker(pull_marker, pullMarkerSchema, '', '').data).toMatchObject({
      ledger: { rulings: RULINGS },
      said: { score: 50 },
    });
    expect(readTicketMarker(jira_properties[0].value.marker)).toMatchObject({ pulls: [{ key: PULL }] });
  });

  describe.each(KINDS)('on %s', (kind) => {
    const fixture = useBackend(kind);

    test('still reads as state', async () => {
      const { store } = await fixture.open();
      for (const [key, value] of Object.entries(strings)) await store.set(key, value);
      for (const [key, fields] of Object.entries(maps)) {
        for (const [field, value] of Object.entries(fields)) await store.setField(key, field, value);
      }
      const state = createState(store, settingsSchema.parse({}), silentLog, noMeter);
      const result = await state.results.stored(keys.pullResult(PULL));
      expect(result.verification_result.compliance_score).toBe(50);
      const rows = result.verification_result.tickets[0].criteria;
      expect(rows.find(({ status }) => status === 'evidenced').strength).toBe('matched');
      for (const row of rows)
        expect(row).toMatchObject({ flaw: null, tests: [], executed: null, tested: false, ref: null });
      expect((await state.results.stored(keys.ticketResult('SHOP-1'))).analysis_result.criteria).toHaveLength(4);
      expect((await state.pulls.get(PULL)).ledger.rulings).toMatchObject(RULINGS);
      expect(await state.progress.list('SHOP-1')).toMatchObject([{ key: PULL, state: 'open' }]);
      expect(await state.heads.list('acme/shop', result.commit_sha)).toMatchObject([{ key: PULL }]);
      expect((await state.stats.totals()).writes.pr_comment).toBe(1);
    });
  });
});

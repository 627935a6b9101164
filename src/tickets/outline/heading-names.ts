const names = (list: string): string[] => list.split(/\s*[,\n]\s*/).filter(Boolean);

export const CRITERIA_NAMES = names(`
  acceptance criteria, acceptance criterion, acceptance criterias, acceptance, acceptance tests
  acceptance conditions, acceptance requirements, acceptance scenarios, acceptance checklist, acceptance checks
  ac, acs, a/c, uac, acc criteria, criteria, success criteria, completion criteria, exit criteria, done criteria
  criteria for acceptance, criteria of acceptance, conditions of acceptance, conditions of satisfaction
  verification criteria, criteria for success, done when, done if, done means, complete when, accepted when
  what done looks like, what does done look like, how we know it's done, how will we know it's done
  akzeptanzkriterien, akzeptanzkriterium, abnahmekriterien, erfolgskriterien, fertig wenn, erledigt wenn
  critères d'acceptation, critères d'acceptance, critères de validation, critères de réussite, critères de recette
  conditions d'acceptation, tests d'acceptation, criterios de aceptación, condiciones de aceptación, criterios de éxito
  critérios de aceitação, critérios de aceite, criteri di accettazione, criteris d'acceptació, criterii de acceptare
  acceptatiecriteria, acceptatie criteria, klaar als, acceptanskriterier, akseptansekriterier, acceptkriterier
  hyväksymiskriteerit, hyväksyntäkriteerit, kryteria akceptacji, kryteria akceptacyjne, kryteria odbioru
  akceptační kritéria, akceptačné kritériá, elfogadási kritériumok, elfogadási feltételek, kabul kriterleri
  kabul koşulları, критерии приемки, критерии приёмки, критерии принятия, условия приемки, критерії приймання
  критерії прийняття, κριτήρια αποδοχής, معايير القبول, קריטריוני קבלה, תנאי קבלה, معیارهای پذیرش, स्वीकृति मानदंड
  kriteria penerimaan, tiêu chí chấp nhận, tiêu chí nghiệm thu, เกณฑ์การยอมรับ
  受け入れ条件, 受け入れ基準, 受入条件, 受入基準, 受入れ条件, 受入れ基準, 完了条件, 完了基準, 達成条件
  验收标准, 验收条件, 验收准则, 接受标准, 驗收標準, 驗收條件, 인수 조건, 인수 기준, 수용 기준, 승인 기준, 수락 기준, 완료 조건, 완료 기준
`);

export const DONE_NAMES = names(`
  definition of done, dod, definition of complete, done definition, definition von fertig, définition de terminé
  définition de fini, définition du fini, definición de hecho, definición de terminado, definição de pronto
  definição de feito, definição de concluído, definizione di fatto, definitie van klaar, definicja ukończenia
  критерии готовности, определение готовности, 完了の定義, 完成的定义, 完成定义, 完成标准, 完成的定義, 완료의 정의, 완료 정의
`);

export const REQUIREMENT_NAMES = names(`
  requirements, functional requirements, non-functional requirements, business rules, must have, must haves, scenarios
  anforderungen, exigences, requisitos, requisiti, vereisten, wymagania, требования, 要件, 요구사항, 功能要求
`);

export const EXPECTED_NAMES = names(`
  expected, expected behavior, expected behaviour, expected result, expected results, expected outcome, expected output
  expectation, expectations, desired behavior, desired result, desired outcome, correct behavior, intended behavior
  what did you expect, what did you expect to happen, what did you expect to see, what you expected to happen
  what i expected, what i expected to happen, what should happen, what should have happened, what is expected
  what is the expected behavior, what is the expected correct behavior, describe the expected behavior
  erwartetes verhalten, erwartetes ergebnis, erwartet, soll-verhalten, soll-zustand, comportement attendu
  résultat attendu, attendu, comportamiento esperado, resultado esperado, comportamento esperado, comportamento atteso
  risultato atteso, verwacht gedrag, verwacht resultaat, förväntat resultat, oczekiwane zachowanie, oczekiwany rezultat
  beklenen davranış, beklenen sonuç, ожидаемое поведение, ожидаемый результат, очікуваний результат
  期待する動作, 期待される動作, 期待する結果, 期待される結果, 期待結果, 期待する挙動, 预期行为, 预期结果, 期望结果, 期望行为, 預期結果, 預期行為
  기대 결과, 예상 결과, 기대 동작, 예상 동작
`);

/** Sections that tell the story. They hold no criteria, but asks may be inferred from them. */
export const STORY_NAMES = names(`
  description, summary, overview, story, user story, background, context, problem, problem statement, goal, goals, why
  motivation, proposal, solution, proposed solution, tasks, sub-tasks, to do, implementation, implementation plan
  implementation details, technical details, approach, scope, in scope, details, beschreibung, hintergrund, aufgaben
  contexte, tâches, descripción, contexto, tareas, descrição, tarefas, descrizione, omschrijving, opis, описание
  概要, 背景, 目的, 描述, 배경, 설명
`);

/** Sections whose content asks for nothing. */
export const ASIDE_NAMES = names(`
  out of scope, not in scope, non-goals, non goal, won't do, will not do, not included, not doing, excluded, exclusions
  won't have, could have, stretch goals, open points, deferred, parking lot, earlier draft, meeting minutes
  nice to have, nice to haves, future work, follow-up, follow-ups, later, next steps, definition of ready, dor
  steps, steps to reproduce, to reproduce, how to reproduce, repro, repro steps, reproduction, reproduction steps, str
  acceptance test, test steps, how to test, test plan, test case, test data, actual, actual behavior, actual behaviour
  actual result, stakeholders, contacts, testing notes, how to verify, technical design, mock-ups, wireframes
  actual results, actual output, observed, observed behavior, current behavior, current behaviour, current result
  result, what happened, what happens, what happened instead, what did you do, environment, version, versions, logs
  log, stack trace, workaround, impact, severity, priority, estimate, effort, owner, deadline, dependencies, risks
  assumptions, blockers, blocked by, related, related issues, see also, resources, attachments, screenshot, screenshots
  design, designs, mockups, alternatives, alternatives considered, additional context, additional information
  additional info, more info, anything else, code of conduct, comments, discussion, fyi, ps, hints, rollout, history
  hinweise, hinweis, notizen, anmerkungen, nicht im scope, nicht im umfang, abgrenzung, offene fragen
  tatsächliches verhalten, aktuelles verhalten, tatsächliches ergebnis, schritte zur reproduktion, hors périmètre
  hors scope, remarques, remarque, comportement actuel, comportement observé, résultat obtenu, résultat actuel
  étapes pour reproduire, fuera de alcance, fuera del alcance, notas, nota, notas técnicas, observaciones
  comportamiento actual, resultado actual, resultado obtenido, pasos para reproducir, fora de escopo, fora do escopo
  observações, comportamento atual, resultado atual, passos para reproduzir, fuori ambito, fuori perimetro
  buiten scope, opmerkingen, notities, poza zakresem, uwagi, notatki, utanför scope, anteckningar, kapsam dışı, notlar
  примечания, заметки, вне рамок, не входит в задачу, фактический результат, шаги воспроизведения
  やらないこと, 対象外, スコープ外, 備考, 補足, メモ, 参考, 再現手順, 実際の動作, 実際の結果, 备注, 備註, 不在范围内, 范围外, 复现步骤, 实际结果
  实际行为, 비고, 참고, 범위 외, 제외 범위, 재현 방법, 실제 결과
`);

/** Labels that sort criteria into groups. */
export const GROUP_NAMES = names(`
  backend, frontend, api, ui, ux, cli, web, mobile, desktop, ios, android, server, client, database, admin, analytics
  functional, non-functional, technical, general, security, performance, accessibility, validation, permissions
  happy path, unhappy path, sad path, edge cases, error cases, errors, error handling, failure cases, negative cases
  must, should, must have, should have, tests, testing, documentation, docs
`);

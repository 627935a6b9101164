const list = (words: string): string[] => words.trim().split(/\s+/);

/** Grammar, and the filler of requirements. */
export const STOP_WORDS = list(`
  a about above accordingly across actual actually after again against all along alongside already also although
  always am among an and another any anything appropriate appropriately are as at be because been before behavior
  behaviour being below between both but by can cannot clearly consistent consistently correct correctly could did do
  does doesn doing don done during e each eg either else ensure ensures ensuring etc even ever every existing
  explicitly for from functionality further g given gracefully had has have having he her here his how however i ie if
  in including instead into is isn it its itself just like may me might more most must my need needed needs neither no
  nor not now of on once one only onto or other otherwise our over own per please possible properly rather really
  regardless respectively s same seamlessly shall she should since so some something still such t than that the their
  them then there therefore these they this those though through thus to too under unless until upon us very via want
  was we well were what when whenever where whether which while who whose why will with within without would yet you
  your
  anybody anyone everybody everyone himself herself meanwhile myself nobody somebody someone themselves yourself
`);

/** Words that nearly any ticket or any code holds, so that a match says little. */
export const COMMON_WORDS = list(`
  able accept add allow application apply args array assert async automatically available await base based bool
  boolean call case change check class clear code command complete component const contain create current data def
  default define description different display empty enable err error exist expect export expose fail false feature
  field file find first fix follow format found func function get go handle id implement import include index
  indicate info information init input instance int interface introduce issue item keep key last len length let line
  list log logic main make map match message method missing model module multiple name new nil none null number object
  occur operation option optional output package parameter pass path present private problem process produce property
  provide public read receive remain require result return run see self service set show single solution specific
  specify src start state static step str string struct structure support system take test text time tool true try two
  type undefined update use user using util valid value var verify version void way work write
  answer away back become come down give goes gone happen many much off out plus say taken tell told turn up
`);

/** Each line holds words that programmers use for one thing. The first stands for them all. */
export const SYNONYMS = `
  config configuration configure configurable cfg conf setting preference
  delete remove removal deletion del erase
  directory dir folder
  document doc documentation
  error err exception
  message msg
  parameter param argument arg
  raise throw
  display show shown render
  validate validation validator
  init initialize initialise initialization
  database db
  repository repo
  environment env
  auth authenticate authentication
  number num
  string str
  integer int
  boolean bool
  maximum max
  minimum min
  previous prev
  command cmd
  package pkg
  request req
  response resp
  address addr
  button btn
  image img
  library lib
  utility util helper
  temporary temp tmp
  warn warning
  expire expiry expiration
  duplicate dup dedupe deduplicate
  dictionary dict
  property prop
  attribute attr
  password passwd pwd
  application app
  information info
  source src
  destination dest dst
  execute exec execution
  color colour
  child children
  send sent
  spend spent
  pay paid
  sell sold
  buy bought
  freeze frozen
  write written wrote
  hide hidden
  choose chosen choice
  build built
  find found
  save persist
  endpoint route
  sync synchronize synchronous
  statistic stats
  administrator admin
  count counter
  fail failure
`
  .trim()
  .split('\n')
  .map(list);

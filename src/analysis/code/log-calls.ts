import type { Syntax } from '../../domain/syntax-facts.ts';

const LOGGER = /(?:^|\.)_*(?:console|s?log|logs|\w*logger|logging|tracing|klog|glog|zap|logrus|timber)(?:\(\))?\./i;
const LEVEL =
  /\.(?:log)?(?:log|trace|debug|verbose|fine|info|information|notice|warn|warning|error|exception|critical|severe|print|msg|[dviwe])(?:f|ln|w|context)?$/i;
const LOG_FUNCTION =
  /(?:^|\.)_*(?:log|debug|trace|log_?(?:debug|info|warn|warning|error)|error_log|syslog)$|^(?:info|warn|dbg)$/i;
const PRINT =
  /^(?:e?print(?:ln|f)?|puts|pp?|echo|fmt\.Print\w*|System\.(?:out|err)\.print\w*|(?:Console|Debug|Trace)\.Write\w*|click\.echo|NSLog|debugPrint|IO\.(?:puts|inspect)|std\.debug\.print)$/;

/** A call that only writes to a log or to the console. */
export function isLogCall(node: Syntax): boolean {
  if (node.kind !== 'call' || /^(?:math|np|numpy|git)\./i.test(node.callee)) return false;
  const { callee } = node;
  return (LOGGER.test(callee) && LEVEL.test(callee)) || LOG_FUNCTION.test(callee) || PRINT.test(callee);
}

const matches = (match, line) => (typeof match === 'string' ? line.includes(match) : match.test(line));

function signal() {
  let resolve;
  const promise = new Promise((done) => {
    resolve = done;
  });
  return { promise, resolve };
}

export function createFaults() {
  const failures = [];
  const holds = [];
  const take = (list, line) => {
    const found = list.find((one) => one.times > 0 && matches(one.match, line));
    if (found) found.times--;
    return found;
  };

  return {
    fail(match, { status, times = 1, ...rest } = {}) {
      const failure = {
        match,
        times,
        status: status ?? (rest.html ? 200 : 500),
        body: { errorMessages: ['Injected fault'] },
        ...rest,
      };
      failures.push(failure);
      return {
        stop() {
          failure.times = 0;
        },
      };
    },
    hold(match, { after = false } = {}) {
      const hold = { match, after, times: 1, arrived: signal(), released: signal() };
      holds.push(hold);
      return { arrived: hold.arrived.promise, release: hold.released.resolve };
    },
    releaseAll() {
      for (const hold of holds) hold.released.resolve();
    },
    /** Runs `act` unless a fault comes first, and gives the reply to send. */
    async around(line, act) {
      const [hold, failure] = [take(holds, line), take(failures, line)];
      const wait = () => {
        hold.arrived.resolve();
        return hold.released.promise;
      };
      if (hold && !hold.after) await wait();
      const reply = !failure || failure.after ? act() : undefined;
      if (hold?.after) await wait();
      return failure ?? reply;
    },
  };
}

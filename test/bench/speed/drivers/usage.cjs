// Preloaded into a timed process. Writes its CPU time and peak memory to file descriptor 3 on exit.
const { existsSync, readFileSync, writeSync } = require('node:fs');

// On Linux, maxRSS is inherited from the parent process, so VmHWM is read instead.
const getPeakKilobytes = () =>
  existsSync('/proc/self/status')
    ? Number(/VmHWM:\s*(\d+)/.exec(readFileSync('/proc/self/status', 'utf8'))[1])
    : process.resourceUsage().maxRSS;

process.on('exit', () => {
  const { user, system } = process.cpuUsage();
  writeSync(3, JSON.stringify({ cpu: (user + system) / 1e6, megabytes: getPeakKilobytes() / 1024 }));
});

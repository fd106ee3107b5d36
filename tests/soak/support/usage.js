import { execFileSync } from 'node:child_process';
import { readFileSync, readdirSync, readlinkSync } from 'node:fs';
import { join } from 'node:path';
import { setTimeout as sleep } from 'node:timers/promises';
import { fileURLToPath } from 'node:url';

/** The unit of times in /proc. */
const TICKS_PER_SECOND = 100;

/** The environment that a proxy in `dir` needs to be measured. It takes `cc`, and glibc 2.33 or later. */
export function measuredEnvironment(dir) {
  const library = join(dir, 'heap.so');
  const source = fileURLToPath(new URL('heap.c', import.meta.url));
  execFileSync('cc', ['-shared', '-fPIC', '-pthread', '-o', library, source]);
  return { LD_PRELOAD: library, HEAP_REPORT: join(dir, 'heap') };
}

/** What a proxy holds after `seconds`, and the share of one core that it used in them. */
export async function measure({ pid, dir }, seconds) {
  const [before, start] = [cpuSeconds(pid), performance.now()];
  await sleep(seconds * 1000);
  const share = (cpuSeconds(pid) - before) / ((performance.now() - start) / 1000);
  const status = readFileSync(`/proc/${pid}/status`, 'utf8');
  const field = (name) => Number(new RegExp(`${name}:\\s+(\\d+)`).exec(status)[1]);
  return {
    allocatedMiB: Math.round(Number(readFileSync(join(dir, 'heap')).readBigUInt64LE()) / 2 ** 20),
    residentMiB: Math.round(field('VmRSS') / 1024),
    threads: field('Threads'),
    sockets: readdirSync(`/proc/${pid}/fd`).filter((fd) => isSocket(`/proc/${pid}/fd/${fd}`)).length,
    cpuPercent: Math.round(share * 1000) / 10,
  };
}

function cpuSeconds(pid) {
  const afterName = readFileSync(`/proc/${pid}/stat`, 'utf8').split(') ')[1].split(' ');
  const [user, system] = afterName.slice(11, 13).map(Number);
  return (user + system) / TICKS_PER_SECOND;
}

function isSocket(path) {
  try {
    return readlinkSync(path).startsWith('socket:');
  } catch (error) {
    if (error.code === 'ENOENT') return false;
    throw error;
  }
}

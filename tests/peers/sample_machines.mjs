// The samples, by name. One that uses others comes with them pasted in, as every export has it.
import {execFileSync} from 'node:child_process';
import fs from 'node:fs';
import path from 'node:path';
import {fileURLToPath} from 'node:url';

export function sampleMachines(stateyard, scratch) {
  const folder = fileURLToPath(new URL('../../samples', import.meta.url));
  return fs.readdirSync(folder, {recursive: true}).filter(name => name.endsWith('.machine.json')).map(name => {
    const stem = path.basename(name, '.machine.json');
    let text = fs.readFileSync(path.join(folder, name), 'utf8');
    if (text.includes('"use": ')) {
      const pasted = path.join(scratch, `${stem}.pasted.scxml`);
      execFileSync(stateyard, ['export', path.join(folder, name), '-o', pasted], {stdio: 'pipe'});
      text = execFileSync(stateyard, ['export', pasted, '-o', '-', '--format', 'machine'], {stdio: 'pipe', encoding: 'utf8'});
    }
    return [stem, JSON.parse(text)];
  });
}

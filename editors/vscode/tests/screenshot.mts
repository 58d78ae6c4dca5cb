// Takes the picture in the README: SPELT=path/to/spelt editors/test.sh screenshot
import { join } from "node:path";

import { until, Workbench } from "./workbench.mts";

const code = new Workbench();
code.write(
  "README.md",
  `# Relay

Relay keeps the file wich is newer, and drops the other.

It reads each
message form the socket,
and then waits for
the the reply.
`,
);
code.write(
  "src/queue.py",
  `# Workers can proccess several messages at once.
def recieve_message(queue):
    return queue.pop()
`,
);
code.write("docs/greeting.md", "We wich you luck with your first relay.\n");
try {
  await code.start({ trusted: true });
  await code.declineModel();
  await code.statusItem.click();
  await code.open("README.md");
  await until(async () => (await code.problems()).length >= 5, true);
  await code.showFixes();
  await code.page.screenshot({ path: join(import.meta.dirname, "../../../docs/images/vscode.png") });
} finally {
  await code.stop();
}

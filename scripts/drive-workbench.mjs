// Works the workbench in a Puppeteer page as its user does. The tests and the benchmark share it.

/** To be run in the page before its own script: it keeps what is downloaded, in place of saving it. */
export function catchDownloads() {
  const [blobs, addressOf] = [new Map(), URL.createObjectURL];
  URL.createObjectURL = (blob) => {
    const address = addressOf(blob);
    blobs.set(address, blob);
    return address;
  };
  HTMLAnchorElement.prototype.click = function () {
    window.downloaded = { name: this.download, blob: blobs.get(this.href) };
  };
}

/**
 * Runs in the page, and tries `attempt` until it gives something. What finds a control also uses it, so the page
 * cannot change in between.
 */
async function keepTrying(attempt, input, timeout) {
  const labelled = (label) =>
    [...document.querySelectorAll(`[aria-label=${JSON.stringify(label)}]`)].find((one) => one.checkVisibility());
  for (const end = performance.now() + timeout; performance.now() < end; ) {
    const found = attempt(...input, labelled);
    if (found) return found;
    await new Promise((resume) => setTimeout(resume, 10));
  }
  const news = [...document.querySelectorAll('.status, .alerts, .troubles')].map((one) => one.textContent);
  throw new Error(`Gave up on ${JSON.stringify(input)} in ${attempt}\nThe page says: ${news.join(' | ')}`);
}

function press(words) {
  const button = [...(document.querySelector('dialog') ?? document).querySelectorAll('button:enabled')].find(
    (button) =>
      (button.ariaLabel ?? (button.querySelector('b') ?? button).textContent).trim() === words &&
      button.checkVisibility(),
  );
  button?.click();
  return button !== undefined;
}

function put(label, text, type, labelled) {
  const control = labelled(label);
  if (!control || (control.options && ![...control.options].some(({ value }) => value === text))) return false;
  control.value = text;
  return control.dispatchEvent(new Event(type, { bubbles: true }));
}

/** Nothing here waits for a set time. `timeout` is only reached by a page that is broken, however slow the machine. */
export function drive(page, timeout = 120_000) {
  const waiting = (attempt, input) => `(${keepTrying})(${attempt}, ${JSON.stringify(input)}, ${timeout})`;
  /** `attempt` runs in the page. After its input, it is given what finds a visible control by its label. */
  const until = (attempt, ...input) => page.evaluate(waiting(attempt, input));
  const bench = {
    page,
    until,
    has: (selector) => until((selector) => document.querySelector(selector) !== null, selector),
    text: async (selector) => (await bench.has(selector)) && page.$eval(selector, (one) => one.textContent),
    says: (selector, words) =>
      until((selector, words) => document.querySelector(selector)?.textContent.includes(words), selector, words),
    shows: (label, value) =>
      until((label, value) => document.querySelector(`[aria-label="${label}"]`)?.value === value, label, value),
    /** Clicks the button that has just these words, once there is one. */
    press: (words) => until(press, words),
    box: (label) => page.evaluateHandle(waiting((label, labelled) => labelled(label), [label])),
    valueOf: async (label) => (await bench.box(label)).evaluate((box) => box.value),
    /** Replaces a box's text in one edit. */
    enter: (label, text) => until(put, label, text, 'input'),
    /** Chooses from a list, once it offers this value. */
    pick: (label, value) => until(put, label, value, 'change'),
    /** Waits until the run has come to this: `done`, `troubled` or `stopped`. */
    stage: (stage = 'done') => until((stage) => document.querySelector('.figures')?.dataset.stage === stage, stage),
    /** Drops files on the page, given as texts or lists of bytes by their names. */
    drop: (files) =>
      page.evaluate((files) => {
        const dataTransfer = new DataTransfer();
        for (const [name, content] of Object.entries(files))
          dataTransfer.items.add(new File([Array.isArray(content) ? Uint8Array.from(content) : content], name));
        dispatchEvent(Object.assign(new Event('drop'), { dataTransfer }));
      }, files),
    /** Gives the bytes of the next file that the page saves. */
    async download() {
      const address = await until(() => {
        if (!window.downloaded) return undefined;
        const reader = new FileReader();
        reader.readAsDataURL(window.downloaded.blob);
        window.downloaded = undefined;
        return new Promise((done) => (reader.onload = () => done(reader.result)));
      });
      return Buffer.from(address.split(',')[1], 'base64');
    },
    /** Gives the bytes that a choice of the Share dialog saves. */
    async save(choice) {
      await bench.press('Share');
      await bench.press(choice);
      const bytes = await bench.download();
      await bench.press('Close');
      return bytes;
    },
    /** Opens a project of the gallery, and waits for its forms. */
    async openExample(title) {
      await bench.press('Examples');
      await bench.press(title);
      await bench.shows('title', title);
    },
  };
  return bench;
}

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

const findButton = (words) =>
  [...(document.querySelector('dialog') ?? document).querySelectorAll('button:enabled')].find(
    (button) =>
      button.checkVisibility() &&
      (button.ariaLabel ?? (button.querySelector('b') ?? button).textContent).trim() === words,
  );

export function drive(page, timeout = 30_000) {
  const until = (test, ...input) => page.waitForFunction(test, { polling: 20, timeout }, ...input);
  const bench = {
    page,
    until,
    text: (selector) => page.waitForSelector(selector).then((found) => found.evaluate((one) => one.textContent)),
    /** Clicks the button that has just these words, once there is one. */
    press: async (words) => (await until(findButton, words)).evaluate((button) => button.click()),
    box: (label) => page.waitForSelector(`[aria-label=${JSON.stringify(label)}]`, { visible: true }),
    valueOf: async (label) => (await bench.box(label)).evaluate((box) => box.value),
    /** Replaces a box's text in one edit. */
    enter: async (label, text) =>
      (await bench.box(label)).evaluate((box, text) => {
        box.value = text;
        box.dispatchEvent(new Event('input', { bubbles: true }));
      }, text),
    /** Waits until the run has come to this: `done`, `troubled` or `stopped`. */
    stage: (stage = 'done') => until((stage) => document.querySelector('.figures')?.dataset.stage === stage, stage),
    /** Drops files on the page, given as texts or lists of bytes by their names. */
    drop: (files) =>
      page.evaluate((files) => {
        const dropped = Object.entries(files).map(
          ([name, content]) => new File([Array.isArray(content) ? Uint8Array.from(content) : content], name),
        );
        const dataTransfer = { types: ['Files'], items: [], files: dropped };
        dispatchEvent(Object.assign(new Event('drop'), { dataTransfer }));
      }, files),
    /** Gives the bytes that a choice of the Share dialog saves. */
    async save(choice) {
      await bench.press('Share');
      await bench.press(choice);
      await until(() => window.downloaded);
      const address = await page.evaluate(() => {
        const reader = new FileReader();
        reader.readAsDataURL(window.downloaded.blob);
        window.downloaded = undefined;
        return new Promise((done) => (reader.onload = () => done(reader.result)));
      });
      await bench.press('Close');
      return Buffer.from(address.split(',')[1], 'base64');
    },
    /** Opens a project of the gallery, and waits for its forms. */
    async openExample(title) {
      await bench.press('Examples');
      await bench.press(title);
      await until((title) => document.querySelector('[aria-label=title]')?.value === title, title);
    },
  };
  return bench;
}

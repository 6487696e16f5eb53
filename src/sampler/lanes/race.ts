/** In milliseconds. A lap is long enough for a browser's coarse clock. */
const LAP = 3;
const FIRST_GAP = 24;

/**
 * Chooses between lanes and the scalar path by timing both. The slower is given a lap now and then, less and less
 * often, since V8 may yet optimize it. No result depends on the choice.
 */
export class Race {
  /** How many times as fast as the scalar path lanes have been at best. Undefined until both have run. */
  gain: number | undefined;
  private doLanesLead = true;
  private isTrial = false;
  private gap = FIRST_GAP;
  private sinceTrial = 0;
  private lap = { milliseconds: 0, fights: 0 };
  /** The milliseconds a fight of the leader's last two laps. */
  private recent = [Infinity, Infinity];

  get usesLanes(): boolean {
    return this.doLanesLead !== this.isTrial;
  }

  note(fights: number, milliseconds: number): void {
    const { lap } = this;
    lap.fights += fights;
    lap.milliseconds += milliseconds;
    if (lap.milliseconds < LAP) return;
    this.lap = { milliseconds: 0, fights: 0 };
    if (this.isTrial) this.judge(lap.milliseconds / lap.fights);
    else {
      this.recent = [this.recent[1]!, lap.milliseconds / lap.fights];
      this.sinceTrial += lap.milliseconds;
      this.isTrial = this.sinceTrial >= this.gap;
    }
  }

  /** Has the two tried again soon. */
  restart(): void {
    this.gap = FIRST_GAP;
  }

  private judge(trial: number): void {
    const leader = Math.min(...this.recent);
    this.gain = this.doLanesLead ? trial / leader : leader / trial;
    this.gap = trial < leader ? FIRST_GAP : 2 * this.gap;
    if (trial < leader) this.doLanesLead = !this.doLanesLead;
    this.isTrial = false;
    this.sinceTrial = 0;
  }
}

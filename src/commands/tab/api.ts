import type { Detail } from '../../audit/tab-line.ts'
import type { Listed, Query, Timeline } from '../../audit/tab-view.ts'
import type { Locale } from '../../messages/index.ts'

interface About {
  sessionId: string
  locale: Locale
}

/** What the web client may ask. No answer grows with the log. */
export interface TabApi {
  /** Answers once the revision is another than `seen`, or after a while. */
  pulse(request: { seen?: string }): Pulse
  budget(request: About): BudgetView
  view(request: About & Query): TabView
  rules(request: About): RuleFile[]
  revoke(request: { sessionId: string; id: string }): true
}

/** What holds for every session of this dsh. */
export interface Pulse {
  /** Changes whenever any other answer may have. */
  revision: string
  locale: Locale
  /** That every call is denied, or that a saved config is not in force, and why. */
  alert?: string
}

export interface BudgetView {
  used: number
  /** Missing where the budget is lifted, or only counts. */
  limit?: number
  lifted: boolean
  stopped: boolean
  /** A card or one of dsh's approvals has no answer yet. */
  isWaiting: boolean
  /** For a subagent: the session whose grants and budget it uses. */
  root?: string
}

export interface TabView extends Pick<BudgetView, 'root'> {
  alerts: string[]
  grants: Listed<GrantView>
  timeline: Timeline
}

export interface GrantView {
  id: string
  pattern: string
  /** The pattern in words. */
  meaning: string
  time: number
  details: Detail[]
  /** Missing for a remembered denial, which lets nothing through. */
  uses?: number
}

export interface RuleFile {
  /** Missing for the defaults. */
  file?: string
  lists: { verdict: 'deny' | 'ask' | 'allow'; rules: Listed<string>; notes: string[] }[]
}

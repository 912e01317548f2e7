/** Why a call was denied. */
export type Cause =
  // The config, or a denial that the user had the gate remember.
  | 'rule'
  | 'remembered'
  | 'risk'
  | 'policy-file'
  // The user, or the lack of an answer.
  | 'denied'
  | 'stop'
  | 'stopped'
  | 'timeout'
  | 'cancelled'
  | 'abandoned'
  // A question that can't be put.
  | 'nobody'
  | 'policy-never'
  | 'orphan'
  | 'unseen'
  | 'chat'
  | 'chat-question'
  | 'subagent-escalation'
  | 'policy-escalation'
  | 'other-ask'
  // Another plugin, or a fault.
  | 'other'
  | 'unloaded'
  | 'error'

/** Why a preview gives its verdict. */
export type Why =
  | 'askRule'
  | 'uncovered'
  | 'unclear'
  | 'protected'
  | 'risk'
  | 'ungated'
  | 'read'
  | 'default'
  | 'allowRule'
  | 'grant'
  | 'denyRule'
  | 'denial'
  | 'budget'
  | 'stopped'
  | 'error'
  | 'refused'

import { zh as audit } from './audit.ts'
import { zh as card } from './card.ts'
import { zh as config } from './config.ts'
import { zh as gate } from './gate.ts'
import { zh as grants } from './grants.ts'
import { zh as hazards } from './hazards.ts'
import { zh as risks } from './risks.ts'
import { zh as rules } from './rules.ts'

export const zh = { audit, card, config, gate, grants, hazards, risks, rules }

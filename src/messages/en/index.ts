import { en as audit } from './audit.ts'
import { en as card } from './card.ts'
import { en as config } from './config.ts'
import { en as gate } from './gate.ts'
import { en as grants } from './grants.ts'
import { en as hazards } from './hazards.ts'
import { en as risks } from './risks.ts'
import { en as rules } from './rules.ts'

export const en = { audit, card, config, gate, grants, hazards, risks, rules }

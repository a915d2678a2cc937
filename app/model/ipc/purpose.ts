import * as z from 'zod';
import type { AdvisoryResult } from '../advisories';
import type { OutsideNotes } from '../release-notes';
import type { Identity, Side, Sides } from '../report';
import type { SourceClaims } from '../repository';
import type { MovedPin, Wrapped } from '../wrapped';
import { takes } from './call';
import { inComparison } from './comparison';

/** What the search for an upgrade's purpose starts from. */
export interface AboutSides {
  identities: Sides<Identity>;
  /** The side that can have notes on the releases between the two, and what it says of its repository. */
  later: Side;
  claims: SourceClaims;
  hasNotes: boolean;
  pins: MovedPin[];
}

export const purposeQueries = { aboutSides: takes(inComparison).returns<AboutSides>() };

/** None asks more than the settings allow. */
export const purposeCalls = {
  advisories: takes(inComparison).returns<AdvisoryResult>(),
  outsideNotes: takes(inComparison).returns<OutsideNotes | null>(),
  wrapped: takes(inComparison).returns<Wrapped[] | null>(),
  /** Takes an address, nothing for OSV itself, or null to ask for a folder. Answers with the setting. */
  setAdvisorySource: takes(z.object({ address: z.string().nullable() })).returns<string>(),
};

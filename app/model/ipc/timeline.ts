import * as z from 'zod';
import { type Timeline, type TimelineStep, type Trace, traceSubjectSchema } from '../timeline';
import { takes } from './call';
import { inComparison } from './comparison';

const inRange = inComparison.extend({ prereleases: z.boolean() });

export const timelineCalls = {
  /** Lists the releases, and downloads none. */
  timeline: takes(inRange).returns<Timeline>(),
  /** Sends a `timelineStep` for each release. The page numbers its walks, to drop the steps of one that it has left. */
  walkTimeline: takes(inRange.extend({ walk: z.int() })).returns(),
  traceChange: takes(inRange.extend({ subject: traceSubjectSchema, everyRelease: z.boolean() })).returns<Trace>(),
};

export interface TimelineEvents {
  timelineStep: { walk: number; step: TimelineStep };
}

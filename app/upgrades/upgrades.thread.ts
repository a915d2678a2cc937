import { serveJobs } from '../threads/serve';
import { JOBS } from './jobs';

serveJobs(JOBS);

import { createQueueHandler } from '../lib/aws/queue-handler.ts';
import { createJobPorts } from '../lib/aws/services.ts';
import { handleDeadLetter } from '../lib/jobs/dead-letter.ts';

const ports = createJobPorts();

export const handler = createQueueHandler((task) => handleDeadLetter(ports, task));

import { Duration } from 'aws-cdk-lib';
import type { HttpApi } from 'aws-cdk-lib/aws-apigatewayv2';
import { type Alarm, type Metric, TreatMissingData } from 'aws-cdk-lib/aws-cloudwatch';
import { SnsAction } from 'aws-cdk-lib/aws-cloudwatch-actions';
import type { Construct } from 'constructs';
import type { SheetliftProps } from './props.ts';
import type { Queues } from './queues.ts';

interface AlarmDefinition {
  readonly metric: Metric;
  readonly threshold: number;
  readonly alarmDescription: string;
}

export function createAlarms(scope: Construct, queues: Queues, api: HttpApi, { alarmTopic }: SheetliftProps): Alarm[] {
  const definitions: Record<string, AlarmDefinition> = {
    // A function drains this queue, so its depth stays at zero, and SQS does not count a dead letter in
    // NumberOfMessagesSent.
    DeadLetterAlarm: {
      metric: queues.deadLetters.metricNumberOfMessagesReceived(),
      threshold: 1,
      alarmDescription: 'A message was received five times without success: the worker failed, or Lambda throttled it.',
    },
    DeadLetterBacklogAlarm: {
      metric: queues.deadLetters.metricApproximateAgeOfOldestMessage(),
      threshold: Duration.minutes(30).toSeconds(),
      alarmDescription: 'Dead letters are not being handled, so their jobs still say that they are running.',
    },
    // The threshold exceeds the 30-minute visibility timeout, so that one crashed worker does not trigger the alarm.
    QueueAgeAlarm: {
      metric: queues.tasks.metricApproximateAgeOfOldestMessage(),
      threshold: Duration.minutes(45).toSeconds(),
      alarmDescription: 'Work has waited for 45 minutes. The workers are too few, throttled or dying.',
    },
    ApiErrorAlarm: {
      metric: api.metricServerError(),
      threshold: 5,
      alarmDescription: 'The API answered five requests in five minutes with a server error.',
    },
  };
  return Object.entries(definitions).map(([id, { metric, ...alarmOptions }]) => {
    const alarm = metric.createAlarm(scope, id, {
      ...alarmOptions,
      evaluationPeriods: 1,
      treatMissingData: TreatMissingData.NOT_BREACHING,
    });
    if (alarmTopic) {
      alarm.addAlarmAction(new SnsAction(alarmTopic));
      alarm.addOkAction(new SnsAction(alarmTopic));
    }
    return alarm;
  });
}

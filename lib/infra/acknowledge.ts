import { Validations } from 'aws-cdk-lib';
import type { IConstruct } from 'constructs';

/** Records the `reason` why the rule `ruleId` of cdk-nag's AwsSolutions pack does not apply to `resource`. */
export function acknowledgeNagRule(resource: IConstruct, ruleId: string, reason: string): void {
  Validations.of(resource).acknowledge({ id: `AwsSolutions-${ruleId}`, reason });
}

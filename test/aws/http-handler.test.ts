import { expect, it } from 'vitest';
import { createHttpHandler } from '../../lib/aws/http-handler.ts';
import { logger } from '../../lib/aws/telemetry.ts';

logger.setLogLevel('SILENT');

const handler = createHttpHandler({ 'POST /jobs': async ({ caller }) => ({ status: 200, headers: {}, body: caller }) });
const invokeHandler = (authorizer) =>
  handler({ routeKey: 'POST /jobs', headers: {}, requestContext: { authorizer } }, {});

it('distinguishes callers by ARN, by Cognito identity, or by issuer and subject', async () => {
  const userArn = 'arn:aws:sts::1:assumed-role/Users/CognitoIdentityCredentials';
  const responses = await Promise.all(
    [
      { iam: { userArn, cognitoIdentity: null } },
      { iam: { userArn, cognitoIdentity: { identityId: 'eu:1' } } },
      { iam: { userArn, cognitoIdentity: { identityId: 'eu:2' } } },
      { jwt: { claims: { iss: 'https://a.example', sub: '1' } } },
      { jwt: { claims: { iss: 'https://a.example', sub: '2' } } },
      { jwt: { claims: { iss: 'https://b.example', sub: '1' } } },
    ].map(invokeHandler),
  );
  expect(responses.map(({ statusCode }) => statusCode)).toEqual(Array(6).fill(200));
  expect(new Set(responses.map(({ body }) => body)).size).toBe(6);
});

it.each([undefined, { jwt: { claims: { iss: 'https://a.example' } } }])(
  'rejects a request without a caller identity',
  async (authorizer) => {
    expect((await invokeHandler(authorizer)).statusCode).toBe(401);
  },
);

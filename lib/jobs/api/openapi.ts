import * as z from 'zod';
import { resultSchema } from '../../core/model/result.ts';
import { MEDIA_TYPES } from '../formats.ts';
import { HTTP_STATUS_BY_ERROR_CODE } from './http.ts';
import { COMPLETE_HEADER, MAX_SYNC_PAGE_COUNT, PASSWORD_HEADER, ROUTES, splitRoute } from './routes.ts';
import {
  combinedWorkbookSchema,
  combineRequestSchema,
  convertQuerySchema,
  createdJobSchema,
  errorSchema,
  jobSchema,
  newJobSchema,
} from './schemas.ts';

const SCHEMAS = {
  NewJob: newJobSchema,
  CreatedJob: createdJobSchema,
  Job: jobSchema,
  CombineRequest: combineRequestSchema,
  CombinedWorkbook: combinedWorkbookSchema,
  Result: resultSchema,
  Error: errorSchema,
};

const STRING_SCHEMA = { schema: { type: 'string' } };

function toJsonSchema(schema: z.ZodType): z.core.JSONSchema.BaseSchema {
  const { $schema: _, ...jsonSchema } = z.toJSONSchema(schema, { io: 'input' });
  return jsonSchema;
}

const createJsonContent = (name: keyof typeof SCHEMAS): object => ({
  [MEDIA_TYPES.json]: { schema: { $ref: `#/components/schemas/${name}` } },
});

function describeErrorResponses(...statuses: number[]): object {
  const getErrorCodes = (status: number): string[] =>
    Object.entries(HTTP_STATUS_BY_ERROR_CODE).flatMap(([code, codeStatus]) =>
      codeStatus === status ? [`\`${code}\``] : [],
    );
  return Object.fromEntries(
    [...statuses, 500].map((status) => [
      status,
      { description: getErrorCodes(status).join(', '), content: createJsonContent('Error') },
    ]),
  );
}

function describeOperations(): Record<keyof typeof ROUTES, object> {
  const completeHeader = {
    [COMPLETE_HEADER]: { description: '`false` if some page could not be read in full.', ...STRING_SCHEMA },
  };
  const queryParameters = Object.entries(toJsonSchema(convertQuerySchema).properties ?? {});
  return {
    createJob: {
      summary: 'Create a job, for a PDF that is to be uploaded or for one in the input bucket.',
      requestBody: { required: true, content: createJsonContent('NewJob') },
      responses: {
        201: { description: 'The job.', content: createJsonContent('CreatedJob') },
        ...describeErrorResponses(400, 403, 404, 413),
      },
    },
    getJob: {
      summary: "Get the status of one of the caller's jobs.",
      parameters: [{ name: 'id', in: 'path', required: true, ...STRING_SCHEMA }],
      responses: {
        200: { description: 'The status, also of a failed job.', content: createJsonContent('Job') },
        ...describeErrorResponses(404),
      },
    },
    combine: {
      summary: "Combine the results of the caller's jobs into one workbook.",
      requestBody: { required: true, content: createJsonContent('CombineRequest') },
      responses: {
        200: { description: 'A link to the workbook.', content: createJsonContent('CombinedWorkbook') },
        ...describeErrorResponses(400, 404, 413),
      },
    },
    convert: {
      summary: `Convert a PDF of at most 4 MiB and ${MAX_SYNC_PAGE_COUNT} pages at once.`,
      parameters: [
        ...queryParameters.map(([name, schema]) => ({ name, in: 'query', schema })),
        { name: PASSWORD_HEADER, in: 'header', description: "The PDF's password, percent-encoded.", ...STRING_SCHEMA },
      ],
      requestBody: { required: true, content: { 'application/pdf': {} } },
      responses: {
        200: {
          description: 'The file.',
          headers: completeHeader,
          content: { [MEDIA_TYPES.xlsx]: {}, ...createJsonContent('Result'), [MEDIA_TYPES['form-schema']]: {} },
        },
        303: {
          description: 'The file is larger than 4 MiB. Fetch it unsigned.',
          headers: { location: STRING_SCHEMA, ...completeHeader },
        },
        ...describeErrorResponses(400, 413, 422),
      },
    },
  };
}

/** Builds the OpenAPI document from the schemas that validate the requests. */
export function buildOpenApiDocument(): object {
  const paths: Record<string, object> = {};
  for (const [operationId, operation] of Object.entries(describeOperations())) {
    const [method, path] = splitRoute(ROUTES[operationId as keyof typeof ROUTES]);
    paths[path] = { ...paths[path], [method.toLowerCase()]: { operationId, ...operation } };
  }
  return {
    openapi: '3.1.0',
    info: { title: 'sheetlift', version: '1', description: 'Turns PDFs into Excel workbooks.' },
    security: [{ iam: [] }, { jwt: [] }],
    paths,
    components: {
      schemas: Object.fromEntries(Object.entries(SCHEMAS).map(([name, schema]) => [name, toJsonSchema(schema)])),
      securitySchemes: {
        iam: { type: 'apiKey', in: 'header', name: 'Authorization', 'x-amazon-apigateway-authtype': 'awsSigv4' },
        jwt: { type: 'http', scheme: 'bearer', bearerFormat: 'JWT' },
      },
    },
  };
}

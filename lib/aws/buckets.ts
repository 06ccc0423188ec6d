import { S3Client } from '@aws-sdk/client-s3';
import { CLIENT_OPTIONS } from './client-options.ts';
import { S3Bucket } from './s3-bucket.ts';

const s3 = new S3Client(CLIENT_OPTIONS);

export const getBucket = (name: string): S3Bucket => new S3Bucket(s3, name);

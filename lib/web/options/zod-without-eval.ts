import * as z from 'zod';

// Must run before any schema is created. Otherwise zod calls `new Function`, which the content security policy blocks
// and reports.
z.config({ jitless: true });

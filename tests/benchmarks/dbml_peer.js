// Times npm's @dbml/core on the files that import_benchmark reads: .dbml as DBML, and anything else as MySQL.
// Run it in a folder where `npm install @dbml/core` has been run.
const fs = require('fs');
const { Parser } = require(require.resolve('@dbml/core', { paths: [process.cwd()] }));

for (const file of process.argv.slice(2)) {
    const text = fs.readFileSync(file, 'utf8');
    const start = performance.now();
    const database = new Parser().parse(text, file.endsWith('.dbml') ? 'dbmlv2' : 'mysql');
    const elapsed = performance.now() - start;
    const tables = database.schemas.reduce((count, schema) => count + schema.tables.length, 0);
    console.log(`${file}: ${tables} tables; parse ${elapsed.toFixed(0)} ms`);
}

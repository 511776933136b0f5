from tools.schema import CASES_FILE, FILE, cases_schema, laid_out, records_schema

FILE.write_text(laid_out(records_schema()) + "\n", encoding="utf-8")
CASES_FILE.write_text(laid_out(cases_schema()) + "\n", encoding="utf-8")

"""Times allele beside Stryker.NET."""

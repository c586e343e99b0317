"""The tables on which TwinForest and the screens were designed."""

# Every second name of the suite in alphabetical order, fixed before any score was seen. The suite's
# other tables are held out.
DEVELOPMENT = (
    *("abalone", "appendicitis", "bone-marrow", "cm1", "dermatology", "ecoli", "flare", "glass"),
    *("hepatitis", "iris", "libras", "mammographic", "newthyroid", "pc1", "post-operative"),
    *("satimage", "skillcraft", "splice", "tae", "vehicle", "wdbc", "winequality-red"),
    *("wisconsin", "zoo"),
)

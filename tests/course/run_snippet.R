# Usage: Rscript run_snippet.R SNIPPET REPORT
# Runs a snippet as if typed, with warnings as errors, and writes its key values to the report.
local({
  arguments <- commandArgs(trailingOnly = TRUE)
  options(warn = 2)
  pdf(NULL)
  file.create(arguments[2])
  same_as_python <<- function(values, expression, tolerance = 1e-6) {
    row <- c(gsub("\\s+", " ", expression), tolerance, sprintf("%.17g", as.numeric(unlist(values))))
    cat(paste(row, collapse = "\t"), "\n", sep = "", file = arguments[2], append = TRUE)
  }
  invisible(source(arguments[1], print.eval = TRUE, encoding = "UTF-8"))
})

# --8<-- [start:shown]
library(dplyr)
library(tidyr)

grades <- c("Fair", "Good", "Very Good", "Premium", "Ideal")
parcel <- read.csv2(
  "docs/lecture-3/data/parcel.csv",
  skip = 1, na.strings = c("", "-", "-99"),
  colClasses = c(price = "character")
) |>
  mutate(
    price = as.numeric(gsub(".", "", price, fixed = TRUE)),
    cut = factor(cut, levels = grades, ordered = TRUE)
  )
summary(parcel)

# Unlike pandas, R skips missing values only when told to.
mean(parcel$depth, na.rm = TRUE)

wide <- ggplot2::diamonds |>
  count(cut, color) |>
  pivot_wider(names_from = color, values_from = n)
long <- wide |>
  pivot_longer(-cut, names_to = "color", values_to = "stones")
# --8<-- [end:shown]

same_as_python(mean(parcel$depth, na.rm = TRUE), "parcel['depth'].mean()")
same_as_python(sum(parcel$price, na.rm = TRUE), "parcel['price'].sum()")
same_as_python(colSums(is.na(parcel)), "parcel.isna().sum()")
same_as_python(sum(parcel$cut >= "Premium"), "(parcel['cut'] >= 'Premium').sum()")
same_as_python(arrange(long, color, cut)$stones, "long['stones']")

# Draws the lines that "run" prints. Usage: gnuplot -c plot.gnuplot FIGURES docs/images/search-times.png
set terminal pngcairo size 1400,600 font "Inter,12" background "white"
set output ARG2
set multiplot layout 1,2
set logscale xy
set xrange [7e3:1.4e7]
set xtics ("10,000" 1e4, "100,000" 1e5, "1 million" 1e6, "10 million" 1e7) nomirror
set ytics ("1 ms" 1, "10 ms" 10, "100 ms" 100, "1 s" 1e3, "10 s" 1e4, "100 s" 1e5) nomirror
set xlabel "Shops"
set border 3 linecolor "#888888"
set grid linecolor "#cccccc"
set key top left Left reverse
set style data linespoints
set for [i = 1:4] linetype i linewidth 2.5 pointtype 7 linecolor rgb word("#555555 #009e73 #d55e00 #0072b2", i)
set datafile missing NaN
figure(name) = strcol(2) eq name ? $3 : NaN

set title "The whole table"
set yrange [100:3e5]
plot ARG1 using 1:(figure("write")) linetype 1 title "Write to HBase, by bulk load", \
    "" using 1:(figure("read")) linetype 2 title "Read from HBase", \
    "" using 1:(figure("solr-transfer")) linetype 3 title "Index transfer to Solr", \
    "" using 1:(figure("fts5-transfer")) linetype 4 title "Index transfer to FTS5"

set title "One query, which matches one shop in every 10,000"
set yrange [0.7:1.5e4]
plot ARG1 using 1:(figure("filtered-scan")) linetype 1 title "Filtered scan of HBase", \
    "" using 1:(figure("solr-query")) linetype 3 title "Solr, then a multi-get", \
    "" using 1:(figure("fts5-query")) linetype 4 title "FTS5, then a multi-get"
unset multiplot

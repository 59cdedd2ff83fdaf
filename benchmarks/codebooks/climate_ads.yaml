# Model-written, from the label names and general knowledge, without reading the data.
questions:
  - name: theme
    labels:
      - name: AgainstClimatePolicy
        definition: Opposes climate laws and regulations.
        phrases:
          - "Stop the Green New Deal before it destroys our economy."
          - "Radical climate regulations will kill jobs and raise your bills."
          - "Tell your senator to vote no on this extreme energy ban."
          - "Politicians want to ban gas stoves, cars and fracking."
          - "Climate alarmism is an excuse for government control."
          - "Costly environmental mandates hurt families and small businesses."
        keywords:
          ["green new deal", "radical", "job killing", "alarmis*", "overregulat*", "red tape",
           "vote no"]
      - name: AgainstCorporateInterests
        definition: Attacks polluting companies and their influence.
        phrases:
          - "Big Oil is making record profits while polluting our communities."
          - "Hold fossil fuel companies accountable for their lies."
          - "Make corporate polluters pay for the damage they cause."
          - "I don't take money from oil and gas lobbyists."
          - "Tell the banks to stop funding fossil fuels."
          - "Utility monopolies put greed ahead of people."
        keywords:
          ["big oil", "polluters", "corporate", "corporations", "lobbyist*", "greed*",
           "record profits", "accountable", "price gouging"]
      - name: AltEnergy
        definition: Promotes renewable and other alternative sources of energy.
        phrases:
          - "Wind and solar can power our future with clean energy."
          - "It is time to move from fossil fuels to renewable energy."
          - "Offshore wind will deliver clean power to millions of homes."
          - "Nuclear, hydrogen and geothermal are carbon-free sources of electricity."
          - "Support the new solar farm in our county."
          - "Our state can run on 100% clean electricity."
        keywords:
          ["renewable*", "wind", "solar farm*", "hydrogen", "nuclear", "geothermal", "hydropower",
           "biofuel*", "clean energy"]
      - name: Animals
        definition: Concerns wildlife and animals under threat.
        phrases:
          - "Polar bears are losing their home as the ice melts."
          - "Protect endangered species from extinction."
          - "Oil drilling threatens whales, turtles and seabirds."
          - "Donate today to save wildlife and their habitat."
          - "Bees and butterflies are disappearing."
          - "Sign the petition to stop the killing of wolves."
        keywords:
          ["wildlife", "animal*", "species", "extinct*", "endangered", "bear*", "whale*", "bird*",
           "bees", "wolves", "salmon", "turtle*", "habitat*"]
      - name: BidenGasPriceIncrease
        definition: Blames President Biden for high fuel prices.
        phrases:
          - "Gas prices have skyrocketed under Joe Biden."
          - "Biden's war on American energy is causing pain at the pump."
          - "Biden cancelled the Keystone pipeline and now you pay more for gas."
          - "Do you blame Biden for record gas prices and inflation?"
          - "The Democrats' policies gave us five dollar gas."
          - "Tell Biden to lower fuel prices now."
        keywords:
          ["biden*", "gas prices", "at the pump", "keystone", "inflation"]
      - name: Carbon
        definition: Concerns carbon emissions and ways to cut, price or capture them.
        phrases:
          - "We must cut carbon emissions to reach net zero by 2050."
          - "Carbon capture and storage keeps CO2 out of the atmosphere."
          - "Measure and offset your carbon footprint."
          - "Put a price on carbon pollution."
          - "Methane and other greenhouse gases are heating the planet."
          - "Earn income by selling carbon credits."
        keywords:
          ["carbon", "co2", "net zero", "emission*", "greenhouse", "methane", "offset*",
           "decarboni*"]
      - name: ClimateSolution
        definition: Presents oil and gas as part of the solution to climate change.
        phrases:
          - "Natural gas is helping to lower emissions."
          - "Our industry is investing in technology for a lower-carbon future."
          - "Natural gas partners with renewables to deliver cleaner energy."
          - "We produce oil and gas more cleanly than anywhere else."
          - "Propane and renewable natural gas are part of the climate solution."
          - "Energy companies are innovating to tackle climate change."
        keywords:
          ["lower carbon", "cleaner", "natural gas", "propane", "innovat*", "solution*"]
      - name: CustomerBasedAltEnergy
        definition: Offers households solar panels or other clean energy of their own.
        phrases:
          - "Homeowners can go solar with no money down."
          - "Cut your electric bill with rooftop solar panels."
          - "See if your home qualifies for the new solar program."
          - "Get a free quote and claim your solar tax credit."
          - "Switch your home to a clean energy plan or community solar."
          - "Get a rebate on a heat pump or home battery."
        keywords:
          ["homeowner*", "go solar", "solar panel*", "rooftop", "qualif*", "free quote", "rebate*",
           "electric bill*", "power bill*", "install*"]
      - name: EcofriendlyConsumerChoices
        definition: Promotes green products and everyday habits.
        phrases:
          - "Shop our sustainable, eco-friendly products."
          - "Small changes in your daily life can help the planet."
          - "Made from organic and recycled materials."
          - "Switch to reusable, zero-waste essentials for your home."
          - "Choose ethical fashion that is kind to the Earth."
          - "Every purchase you make supports a greener world."
        keywords:
          ["eco friendly", "shop", "reusable", "organic", "zero waste", "product*", "biodegradable",
           "fashion"]
      - name: Economy_clean
        definition: Says that clean energy brings jobs and growth.
        phrases:
          - "Clean energy creates good-paying union jobs."
          - "Investing in renewables will grow our economy."
          - "Solar and wind projects bring tax revenue to rural communities."
          - "Build the clean energy economy here at home."
          - "Climate action means new manufacturing jobs."
          - "Train for a career in the green workforce."
        keywords:
          ["clean energy jobs", "green jobs", "union jobs", "clean energy economy", "good paying",
           "green economy"]
      - name: Economy_pro
        definition: Says that oil and gas bring jobs and growth.
        phrases:
          - "The oil and gas industry supports thousands of local jobs."
          - "Oil and natural gas revenue funds our schools and roads."
          - "Pipelines fuel our economy and put people to work."
          - "A drilling ban would cost jobs and billions in revenue."
          - "Energy workers keep our state's economy strong."
          - "Small businesses depend on the natural gas industry."
        keywords:
          ["oil and gas industry", "oil and natural gas", "revenue*", "energy workers",
           "local jobs", "economy", "economic"]
      - name: EnergyAffordabilityandSustainabilityLegislation
        definition: Concerns laws meant to make energy both cheaper and cleaner.
        phrases:
          - "This bill will lower energy costs and invest in clean power."
          - "The Inflation Reduction Act saves families money on utility bills."
          - "Tell lawmakers to pass affordable, clean energy legislation."
          - "New efficiency standards will cut bills for low-income households."
          - "Regulators should reject the utility's rate hike."
          - "Thank your representative for voting to lower energy costs."
        keywords:
          ["energy costs", "utility bills", "rate hike*", "ratepayer*", "inflation reduction act",
           "affordable clean"]
      - name: Environmental
        definition: Concerns protecting nature from pollution and climate change.
        phrases:
          - "Protect our planet, our oceans and our public lands."
          - "Climate change brings wildfires, floods and extreme heat."
          - "Oil spills and drilling are destroying our environment."
          - "Stop the pipeline that threatens our land and water."
          - "Help us conserve wild places."
          - "Dirty fossil fuels are driving the climate crisis."
        keywords:
          ["environment", "public lands", "conserv*", "wildfire*", "oil spill*", "ocean*", "nature",
           "extreme weather", "arctic"]
      - name: FoodSecurity
        definition: Concerns food, farming and hunger.
        phrases:
          - "Climate change and drought are leaving millions hungry."
          - "Help farmers grow food in a changing climate."
          - "Failed harvests threaten our food supply."
          - "Regenerative agriculture builds healthy soil and feeds communities."
          - "Donate to send food to families facing famine."
          - "Cutting food waste fights hunger and climate change."
        keywords:
          ["food", "hunger", "hungry", "famine", "farm*", "agricultur*", "crop*", "harvest*"]
      - name: FutureGeneration
        definition: Appeals to the future of children and later generations.
        phrases:
          - "Act on climate for our children and grandchildren."
          - "Leave a livable planet to future generations."
          - "Our kids deserve a safe climate future."
          - "Young people are demanding climate action."
          - "As a mom, I worry about the world my children will inherit."
          - "What will we tell the next generation?"
        keywords:
          ["generation*", "children", "grandchildren", "kids", "youth", "young people", "moms"]
      - name: GasTax
        definition: Concerns taxes on fuel.
        phrases:
          - "Suspend the gas tax now."
          - "Politicians voted to raise your gas tax."
          - "A gas tax holiday would give drivers relief."
          - "Sign the petition to repeal the fuel tax increase."
          - "Say no to a new mileage tax on drivers."
          - "New energy taxes will make it cost more to fill your tank."
        keywords:
          ["gas tax*", "fuel tax*", "tax holiday", "mileage tax", "energy tax*", "gasoline tax"]
      - name: HumanHealth
        definition: Concerns harm to people's health from pollution and climate change.
        phrases:
          - "Air pollution causes asthma, cancer and early death."
          - "Climate change is a public health emergency."
          - "Everyone deserves clean air to breathe."
          - "Toxic chemicals from drilling are making families sick."
          - "Doctors and nurses warn of the dangers of extreme heat."
          - "Gas stoves pollute the air in your home and harm your lungs."
        keywords:
          ["health*", "asthma", "cancer", "lung*", "breathe", "clean air", "air pollution", "toxic",
           "sick", "disease*"]
      - name: Deforestation
        definition: Concerns the loss and protection of forests.
        phrases:
          - "Stop the destruction of the Amazon rainforest."
          - "Protect old-growth forests from logging."
          - "Plant trees to restore our forests."
          - "Palm oil and cattle ranching drive deforestation."
          - "Every minute, acres of forest are cut down."
          - "Forests store carbon and need our protection."
        keywords:
          ["deforest*", "forest*", "rainforest*", "tree", "trees", "logging", "reforest*",
           "palm oil"]
      - name: Patriotism
        definition: Appeals to national pride, security and energy independence.
        phrases:
          - "America must be energy independent."
          - "Produce energy here at home instead of relying on Russia and OPEC."
          - "American-made energy keeps our nation secure."
          - "Unleash American oil and gas."
          - "Energy security is national security."
          - "Stand with the proud workers who power America."
        keywords:
          ["energy independen*", "american energy", "american made", "national security",
           "foreign oil", "russia*", "opec", "domestic", "patriot*"]
      - name: PlasticWasteandEnvironmentalImpact
        definition: Concerns plastic waste and its effects.
        phrases:
          - "Plastic pollution is choking our oceans."
          - "Ban single-use plastic bags and bottles."
          - "Most plastic is never recycled and ends up in landfills."
          - "Microplastics are in our water and our food."
          - "Tell companies to cut their plastic packaging."
          - "Join a beach cleanup to remove trash."
        keywords:
          ["plastic*", "microplastic*", "recycl*", "landfill*", "trash", "single use"]
      - name: PoliticalAffiliation
        definition: Campaigns for or against a candidate or party.
        phrases:
          - "Vote for the candidate who will fight for our climate."
          - "Chip in to help Democrats keep the Senate."
          - "I am running for Congress and I need your vote."
          - "My Republican opponent is a climate denier."
          - "Proud to be endorsed by conservation voters."
          - "Elect a true conservative on November 8."
        keywords:
          ["vote for", "running for", "elect", "re elect", "candidate*", "endorse*", "democrat*",
           "republican*", "chip in", "campaign", "opponent"]
      - name: Pragmatism
        definition: Presents oil and gas as the practical, reliable and affordable choice.
        phrases:
          - "Natural gas is reliable and affordable."
          - "We need oil and gas to keep the lights on."
          - "Wind and solar cannot meet demand alone."
          - "Thousands of everyday products are made from petroleum."
          - "Pipelines are the safest way to move the energy we need."
          - "We need a realistic, all-of-the-above energy plan."
        keywords:
          ["reliab*", "all of the above", "lights on", "blackout*", "everyday products",
           "energy choice"]
      - name: PromoteSustainableTransportation
        definition: Promotes electric vehicles, transit and cycling.
        phrases:
          - "Electric vehicles are cleaner and cheaper to drive."
          - "Invest in public transit, trains and bike lanes."
          - "Replace diesel school buses with electric ones."
          - "We need more EV charging stations."
          - "Support clean car and truck standards."
          - "Leave the car at home and walk, cycle or take the bus."
        keywords:
          ["electric vehicle*", "ev", "evs", "transit", "bus", "buses", "bike*", "charging",
           "transportation", "clean car*"]
      - name: SupportClimatePolicy
        definition: Calls for or praises climate laws and government action.
        phrases:
          - "Tell Congress to pass bold climate legislation now."
          - "Call your senator and demand action on climate change."
          - "Thank your representative for voting for historic climate investments."
          - "Urge the EPA to adopt strong pollution standards."
          - "Vote yes on the ballot measure for climate action."
          - "President Biden must declare a climate emergency."
        keywords:
          ["climate action", "climate bill", "climate legislation", "build back better",
           "tell congress", "act on climate", "epa", "vote yes"]
      - name: WaterManagementandSustainability
        definition: Concerns water supply and its wise use.
        phrases:
          - "Save water during the drought."
          - "Our rivers and reservoirs are running dry."
          - "Invest in water infrastructure for a reliable supply."
          - "Everyone needs clean, safe drinking water."
          - "Protect our groundwater and watersheds."
          - "Replace your lawn and fix leaks to conserve water."
        keywords:
          ["water", "drought", "reservoir*", "groundwater", "watershed*", "aquifer*", "river*"]

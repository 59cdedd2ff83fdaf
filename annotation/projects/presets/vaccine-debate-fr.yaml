# The definitions, examples, phrases and keywords in this file are model-written. The label names
# are those of the study "An Analysis of French-Language Tweets About COVID-19 Vaccines".
description: Opinion et type de contenu des tweets en français sur les vaccins contre la COVID-19.
language: fr
guidelines: >-
  Lisez le tweet en entier et jugez ce que pense son auteur de la vaccination, et non le ton du
  message : s'emporter contre les antivax, c'est être pour (pros). Interprétez l'ironie selon
  l'intention de l'auteur. Tenez-vous-en au texte, sans ouvrir les liens, et ne jugez pas si ce
  qu'il affirme est vrai.


  Pour le contenu, choisissez le sujet dominant, quelle que soit l'opinion exprimée. Réservez
  unclassifiable aux tweets hors sujet ou incompréhensibles sans leur contexte : un tweet clair qui
  ne prend pas parti est noncommittal. Si vous hésitez, signalez votre doute pour que l'équipe en
  discute.
questions:
  - name: opinion
    prompt: "Quelle opinion ce tweet exprime-t-il sur la vaccination contre la COVID-19 ?"
    kind: single
    labels:
      - name: pros
        definition: >-
          L'auteur soutient la vaccination, y encourage ou critique ses opposants. Une bonne
          nouvelle relayée sans commentaire relève de noncommittal.
        examples:
          - "Deuxième dose faite ! Merci aux soignants, et allez-y : c'est comme ça qu'on s'en sortira."
          - "Marre des antivax et de leurs intox. Le vaccin sauve des vies, point."
        phrases:
          - "Faites-vous vacciner, pour vous protéger et protéger vos proches"
          - "Enfin vaccinée, quel soulagement ! Merci la science"
          - "Les vaccins sont sûrs et efficaces, ils ont sauvé des millions de vies"
          - "La vaccination est notre seule chance de retrouver une vie normale"
          - "Les antivax sont des égoïstes qui mettent tout le monde en danger"
          - "La réa est pleine de non-vaccinés, qu'est-ce qu'il vous faut de plus pour y aller ?"
          - "Les bénéfices du vaccin l'emportent largement sur les risques"
          - "Je suis pour la vaccination obligatoire, surtout chez les soignants"
          - "J'ai hâte que ce soit mon tour de recevoir ma dose"
          - "Grâce au vaccin, mon covid n'a été qu'un petit rhume"
          - "Arrêtez de croire les complotistes et faites confiance aux médecins"
          - "Se vacciner est un geste citoyen et solidaire"
          - "Il faut accélérer la vaccination, chaque jour perdu coûte des vies"
          - "Trois doses et toujours pas la 5G, mais au moins je suis protégé"
        keywords:
          ["vaccinez-vous", "faites-vous vacciner", "jemevaccine", "tousvaccinés", "sauve des vies",
           "sauvent des vies", "antivax*", "complotiste*", "covidiot*", "égoïste*", "soulagement",
           "merci la science", "geste citoyen", "protéger les autres", "hâte"]

      - name: cons
        definition: >-
          L'auteur refuse les vaccins, s'en méfie ou combat la pression à se faire vacciner. Une
          simple question sans parti pris relève de noncommittal.
        examples:
          - "Jamais je ne me ferai injecter leur produit expérimental. On n'est pas des cobayes."
          - "Trois doses et ils l'attrapent quand même. Ce vaccin est une arnaque."
        phrases:
          - "Je refuse ce vaccin et personne ne m'y forcera"
          - "Nous ne sommes pas les cobayes d'une injection expérimentale"
          - "Ce poison fait plus de victimes que le virus"
          - "Il n'empêche ni d'attraper ni de transmettre le covid, il ne sert à rien"
          - "Aucun recul sur les effets à long terme, ce sera sans moi"
          - "Non au pass sanitaire et à l'obligation vaccinale, c'est une dictature"
          - "Ne touchez pas à nos enfants avec vos piqûres"
          - "Big Pharma s'engraisse sur notre santé avec ses doses à répétition"
          - "On nous cache les morts et les effets secondaires graves du vaccin"
          - "Triple dose et malades quand même, quelle escroquerie ce vaccin"
          - "Mon système immunitaire me suffit, pas besoin de leur thérapie génique"
          - "Je regrette de m'être fait vacciner, la troisième dose c'est non"
          - "Réveillez-vous les moutons, ce vaccin sert à nous contrôler"
          - "Non vacciné et fier de l'être : mon corps, mon choix"
          - "Soutien aux soignants suspendus qui ont résisté au chantage vaccinal"
        keywords:
          ["cobaye*", "expérimental*", "poison*", "empoisonn*", "thérapie génique", "dictature",
           "nonaupass*", "big pharma", "arnaque*", "mouton*", "plandémie", "génocide",
           "liberticide*", "chantage", "je refuse", "aucun recul", "touchez pas", "pseudo vaccin*",
           "apartheid"]

      - name: noncommittal
        definition: >-
          Le tweet parle clairement de vaccination sans prendre parti : information, question ou
          hésitation. S'il est hors sujet ou incompréhensible, choisissez unclassifiable.
        examples:
          - "Covid-19 : la vaccination sera ouverte aux plus de 50 ans à partir de lundi."
          - "Quelqu'un connaît le délai entre les deux doses de Moderna ?"
        phrases:
          - "Selon le ministère, 30 millions de personnes ont reçu une première dose"
          - "L'Agence européenne des médicaments rendra son avis sur le vaccin jeudi"
          - "Un centre de vaccination ouvre samedi à la salle des fêtes, sur rendez-vous"
          - "Le gouvernement annonce un nouveau calendrier pour la dose de rappel"
          - "Pfizer publie les résultats de son essai chez les adolescents"
          - "Plusieurs pays suspendent AstraZeneca dans l'attente d'une évaluation"
          - "Sondage : comptez-vous vous faire vacciner contre le Covid-19 ?"
          - "Ni pour ni contre, je n'ai pas encore pris ma décision pour l'injection"
          - "Savez-vous comment récupérer son attestation de vaccination ?"
          - "Quelles sont les différences entre les vaccins disponibles ? Nos explications"
          - "Le projet de loi sur le pass vaccinal est examiné aujourd'hui à l'Assemblée"
          - "Les personnes de plus de 65 ans pourront prendre rendez-vous pour le vaccin dès la semaine prochaine"
          - "Une livraison de 500 000 doses est attendue la semaine prochaine"
          - "Combien de semaines faut-il attendre entre la première et la deuxième dose ?"
        keywords:
          ["selon", "annonce", "annoncent", "communiqué", "conférence de presse", "sondage",
           "en direct", "point de situation", "doses administrées", "ni pour ni contre",
           "quelqu'un sait", "savez-vous", "décryptage", "afp"]

      - name: unclassifiable
        definition: >-
          Le tweet est hors sujet, ou trop bref ou ambigu pour qu'on en saisisse le sens. Un message
          compréhensible mais neutre sur la vaccination relève de noncommittal.
        examples:
          - "Mdr t'as vu ça ? J'en peux plus 😂"
          - "Après ce match, je suis vacciné contre le foot pour un moment."
        phrases:
          - "Mdr n'importe quoi"
          - "Regarde ça, sans commentaire"
          - "Oui voilà, c'est exactement ce que je disais"
          - "Hein ? J'ai rien compris"
          - "Bonjour à tous, bon café et bonne journée"
          - "Je dois emmener mon chat chez le vétérinaire pour son rappel"
          - "L'amour c'est fini pour moi, cette rupture m'a servi de leçon"
          - "Je suis majeur, je sors ce soir si je veux"
          - "La bêtise humaine n'a vraiment aucune limite"
          - "Quel match hier soir, cette équipe me rend fou"
          - "Jeu concours : abonne-toi et retweete pour gagner"
          - "Ma nouvelle vidéo est en ligne, lien dans la bio"
        keywords:
          ["majeur et vacciné", "majeure et vaccinée", "vétérinaire*", "chiot*", "chaton*",
           "jeu concours", "abonne-toi", "code promo", "contre la connerie", "contre la bêtise",
           "rien compris"]

  - name: content
    prompt: "De quoi ce tweet parle-t-il principalement ?"
    kind: single
    labels:
      - name: scientific
        definition: >-
          Traite de l'efficacité, de la sécurité, de la composition ou de l'étude des vaccins, que
          l'affirmation soit exacte ou non. Le récit d'un cas personnel relève de vaccination status
          or symptoms.
        examples:
          - "Une étude montre que deux doses réduisent de 90 % le risque de forme grave face au variant Delta."
          - "L'ARN messager est dégradé en quelques jours et n'entre pas dans le noyau des cellules."
        phrases:
          - "Les essais cliniques montrent une efficacité de 95 % contre les formes symptomatiques"
          - "Le vaccin à ARN messager fait produire la protéine Spike par nos cellules"
          - "L'ARN ne reste que peu de temps dans l'organisme et n'atteint pas le noyau cellulaire"
          - "Le taux d'anticorps diminue six mois après la deuxième injection"
          - "Le variant Omicron échappe en partie à l'immunité vaccinale"
          - "Ces produits sont encore en phase 3, on manque de données à long terme"
          - "La pharmacovigilance recense de rares cas de myocardite et de thrombose"
          - "La vaccination réduit les hospitalisations mais n'empêche pas toute transmission"
          - "L'immunité naturelle protège-t-elle mieux que le vaccin ?"
          - "Des chercheurs de l'Institut Pasteur travaillent sur un vaccin nasal"
          - "La balance bénéfice-risque dépend de l'âge, selon les épidémiologistes"
          - "Ces injections modifient l'ADN et contiennent des adjuvants toxiques"
          - "Il faudrait vacciner 90 % de la population pour atteindre l'immunité collective"
          - "Les données israéliennes publiées dans une revue médicale confirment l'effet du rappel"
          - "L'ivermectine et l'hydroxychloroquine sont-elles des traitements efficaces ?"
        keywords:
          ["étude", "études", "essai clinique", "essais cliniques", "efficacité", "arn", "arnm",
           "adn", "spike", "anticorps", "immunité", "variant", "variants", "pharmacovigilance",
           "chercheur*", "épidémiolog*", "virolog*", "phase 3", "adjuvant*", "formes graves",
           "transmission", "placebo", "inserm"]

      - name: political
        definition: >-
          Porte sur le gouvernement, les élus, les lois ou la gestion de la campagne vaccinale, pour
          les approuver ou les critiquer. Les effets sur la vie quotidienne et les rapports entre
          les gens relèvent de social.
        examples:
          - "Macron avait promis que le vaccin ne serait pas obligatoire. On s'en souviendra en 2022."
          - "Les députés ont adopté cette nuit le projet de loi sur le pass vaccinal."
        phrases:
          - "Macron annonce l'extension du pass sanitaire et l'obligation vaccinale des soignants"
          - "Le gouvernement a complètement raté sa campagne de vaccination"
          - "Véran et Castex nous mentent depuis le début, démission !"
          - "L'Assemblée nationale et le Sénat votent la loi sur le pass vaccinal"
          - "Le Conseil constitutionnel doit censurer ces mesures liberticides"
          - "La Commission européenne a mal négocié les contrats avec les laboratoires"
          - "L'opposition drague les antivax à l'approche de la présidentielle"
          - "Le président a eu raison, sa stratégie vaccinale est un succès"
          - "La France doit soutenir la levée des brevets et donner des doses aux pays pauvres"
          - "Cette dictature sanitaire piétine la démocratie et l'État de droit"
          - "Les maires réclament davantage de doses au ministère de la Santé"
          - "La Russie et la Chine font de leurs vaccins une arme diplomatique"
          - "Nos dirigeants sont corrompus par les lobbys pharmaceutiques"
          - "Trudeau et Legault imposent le passeport vaccinal par décret"
        keywords:
          ["macron", "véran", "castex", "trudeau", "legault", "gouvernement*", "ministre*",
           "président", "présidentielle*", "député*", "sénat*", "assemblée nationale", "parlement*",
           "loi", "décret*", "conseil constitutionnel", "élection*", "élysée", "dictature",
           "démocratie", "démission", "commission européenne", "lrem", "obligation vaccinale"]

      - name: social
        definition: >-
          Porte sur la vie en société : famille, travail, école, loisirs, solidarité et tensions
          entre vaccinés et non-vaccinés. Si le tweet vise surtout les dirigeants ou une loi,
          choisissez political.
        examples:
          - "Repas de famille gâché : vaccinés et non-vaccinés ne se parlent plus."
          - "Sans vaccin, plus de resto ni de ciné, et ma collègue risque de perdre son boulot."
        phrases:
          - "Le vaccin divise les familles et brise des amitiés"
          - "Se vacciner, c'est une question de solidarité et de respect des autres"
          - "Les non-vaccinés sont traités comme des parias, des citoyens de seconde zone"
          - "Les gens se font vacciner juste pour aller au restaurant et partir en vacances"
          - "Mon employeur met la pression sur les salariés qui ne sont pas vaccinés"
          - "Des soignants perdent leur emploi et leur salaire faute de vaccin"
          - "Au collège, les élèves non vaccinés sont privés de sorties et de sport"
          - "Vivement qu'on soit tous vaccinés pour retrouver les concerts et les terrasses"
          - "Les antivax égoïstes font payer leur choix à toute la société"
          - "Pro et antivax s'insultent toute la journée sur les réseaux sociaux"
          - "Les médias et les fake news entretiennent la peur du vaccin dans la population"
          - "Les personnes âgées isolées et les quartiers pauvres ont moins accès à la vaccination"
          - "Les commerçants perdent des clients depuis qu'il faut contrôler les QR codes"
          - "Chacun est libre de son choix, arrêtez de juger les autres"
        keywords:
          ["société", "solidarité", "famille*", "amitié*", "collègue*", "employeur*", "salarié*",
           "licenci*", "école*", "élève*", "resto*", "restaurant*", "cinéma*", "concert",
           "concerts", "terrasse*", "vacances", "voyag*", "discrimin*", "paria", "parias", "égoïs*",
           "réseaux sociaux", "vie normale", "précaire*"]

      - name: vaccination status or symptoms
        definition: >-
          Dit si l'auteur ou un proche est vacciné, va l'être ou ne l'est pas, ou décrit ce qui a
          été ressenti après l'injection. Un propos général sur les effets indésirables relève de
          scientific.
        examples:
          - "Première dose de Pfizer ce matin, juste un peu mal au bras."
          - "39 de fièvre et des courbatures toute la nuit après mon rappel, je suis KO."
        phrases:
          - "Ça y est, je suis vacciné, première dose reçue aujourd'hui"
          - "J'ai rendez-vous demain pour ma deuxième dose"
          - "Troisième dose faite, mon schéma vaccinal est complet"
          - "J'ai super mal au bras depuis la piqûre"
          - "Fièvre, frissons et maux de tête après mon vaccin, j'ai passé la journée au lit"
          - "Dose de Pfizer reçue ce matin, le bras un peu douloureux mais ça va"
          - "Je n'ai eu aucun effet secondaire après mon injection"
          - "Ma grand-mère a été vaccinée hier et elle va très bien"
          - "Je ne suis toujours pas vaccinée"
          - "Mes règles sont déréglées depuis ma deuxième injection"
          - "Mon frère a été hospitalisé pour des douleurs au cœur après sa dose"
          - "Doublement vacciné et je viens d'être testé positif"
          - "Le Moderna m'a mis KO, je suis épuisé"
          - "Je sors du centre de vaccination, je n'ai rien senti"
          - "Et vous, vous avez eu des symptômes après votre rappel ?"
        keywords:
          ["ma première dose", "ma deuxième dose", "ma troisième dose", "ma 1ère dose",
           "ma 2e dose", "ma 2ème dose", "ma 3e dose", "ma 3ème dose", "ma dose", "mon rappel",
           "mon vaccin", "mon injection", "je suis vacciné*", "dose faite", "mal au bras", "fièvre",
           "courbature*", "frisson*", "maux de tête", "mal de tête", "nausée*", "mes règles"]

      - name: unclassifiable
        definition: >-
          Le tweet est hors sujet, incompréhensible ou trop vague pour entrer dans une autre
          catégorie. Si un sujet se dégage, même sur le ton de la plaisanterie, choisissez plutôt ce
          sujet.
        examples:
          - "Ah bah voilà, on y est 😂 #vaccin"
          - "Bonne soirée tout le monde, à demain !"
        phrases:
          - "Mdr n'importe quoi"
          - "Regarde ça, sans commentaire"
          - "Oui voilà, c'est exactement ce que je disais"
          - "Hein ? J'ai rien compris"
          - "Bonjour à tous, bon café et bonne journée"
          - "Le vétérinaire a vu mon chat ce matin"
          - "L'amour c'est fini pour moi, cette rupture m'a servi de leçon"
          - "Et c'est reparti, bla bla bla"
          - "La bêtise humaine n'a vraiment aucune limite"
          - "Quel match hier soir, cette équipe me rend fou"
          - "Jeu concours : abonne-toi et retweete pour gagner"
          - "Ma nouvelle vidéo est en ligne, lien dans la bio"
        keywords:
          ["majeur et vacciné", "majeure et vaccinée", "vétérinaire*", "chiot*", "chaton*",
           "jeu concours", "abonne-toi", "code promo", "contre la connerie", "contre la bêtise",
           "rien compris"]
